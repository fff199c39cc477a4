"""What happened in a made-up run, before it is written to any file."""

from __future__ import annotations

import random
import uuid
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime

HAIKU, SONNET, LUNA = "claude-haiku-4.5", "claude-sonnet-4.6", "gpt-5.6-luna"
# Made-up credits for a million input tokens. Output costs five times that, a cache hit a tenth.
_PRICES = {HAIKU: 100, SONNET: 300, LUNA: 20}


@dataclass(frozen=True)
class Turns:
    """How many requests an agent makes, and on which model."""

    count: int
    model: str
    asks_for: str | None = None
    """The model that it asks for, if it is served another."""


@dataclass(frozen=True)
class Call:
    """One request to a model. Its input leaves out both cache counts."""

    id: str
    agent: str
    model: str
    requested_model: str
    ended_ms: int
    input_tokens: int
    output_tokens: int
    cache_read_tokens: int
    cache_write_tokens: int

    @property
    def aic(self) -> float:
        uncached = self.input_tokens + self.cache_write_tokens
        weighted = uncached + 5 * self.output_tokens + self.cache_read_tokens / 10
        return round(weighted * _PRICES[self.model] / 1e6, 6)

    @property
    def prompt_tokens(self) -> int:
        return self.input_tokens + self.cache_read_tokens + self.cache_write_tokens


@dataclass(frozen=True)
class Plan:
    """One run of a Copilot workflow that sends no caller header."""

    run_id: int
    repository: str
    workflow: str
    started_ms: int
    agent_calls: tuple[Call, ...]
    detection_calls: tuple[Call, ...]
    """With none, detection never started."""
    attempt: int = 1
    outcome: str = "success"

    @property
    def aic(self) -> float:
        return round(sum(call.aic for call in (*self.agent_calls, *self.detection_calls)), 6)


DEFAULT_AGENTS = {"main": Turns(4, SONNET), "reader": Turns(3, HAIKU), "checker": Turns(2, HAIKU)}


def plan_run(
    run_id: int,
    started: str = "2026-11-03T09:00:00Z",
    agents: Mapping[str, Turns] = DEFAULT_AGENTS,
    detection_requests: int = 2,
    repository: str = "example/project",
    workflow: str = "triage",
) -> Plan:
    """The run's id seeds its figures."""
    rng, start = random.Random(run_id), round(datetime.fromisoformat(started).timestamp() * 1000)
    # Main speaks first and last, and its sub-agents work side by side in between.
    order = [name for name, turns in agents.items() for _ in range(turns.count)]
    order.remove("main")
    rng.shuffle(order)
    order.sort(key=lambda name: name == "main")
    agent = tuple(_calls(rng, ["main", *order], agents, start + 30_000))
    later = agent[-1].ended_ms + 60_000
    detection = _calls(
        rng, ["detection"] * detection_requests, {"detection": Turns(0, LUNA)}, later
    )
    return Plan(run_id, repository, workflow, start, agent, tuple(detection))


def _calls(
    rng: random.Random, order: list[str], agents: Mapping[str, Turns], now: int
) -> Iterator[Call]:
    """Each request reads from the cache what its agent's last one read and wrote."""
    cached: dict[str, int] = {}
    for agent in order:
        now += rng.randrange(2_000, 6_000)
        read = cached.get(agent, 0)
        written = rng.randrange(300, 3_000) if read else rng.randrange(6_000, 16_000)
        cached[agent] = read + written
        request_id = str(uuid.UUID(bytes=rng.randbytes(16), version=4))
        counts = (rng.randrange(2, 40), rng.randrange(40, 600), read, written)
        turns = agents[agent]
        yield Call(request_id, agent, turns.model, turns.asks_for or turns.model, now, *counts)
