"""What each engine would leave about a list of made-up requests."""

import json
from collections import defaultdict
from typing import NamedTuple

from tests.attribution.engine_events import init, lifecycle
from tests.builders import audit_with_ledger, event, record, write, write_run

MODEL = "claude-haiku-4.5"


class Asked(NamedTuple):
    """A request and its true caller. Its input leaves out the cache."""

    number: int
    agent: str
    input: int
    output: int
    read: int = 0
    write: int = 0

    @property
    def caller(self):
        return "main" if self.agent == "main" else f"subagent/{self.agent}"

    @property
    def prompt(self):
        return self.input + self.read + self.write

    @property
    def envelope(self):
        return {} if self.agent == "main" else {"agentId": self.agent}


def record_of(asked, includes_cache=False):
    """Where input includes the cache, the proxy sees no cache writes."""
    return record(
        asked.number,
        model="claude-haiku-4-5-20251001",
        input_tokens=asked.prompt if includes_cache else asked.input,
        output_tokens=asked.output,
        cache_read_tokens=asked.read,
        cache_write_tokens=0 if includes_cache else asked.write,
    )


def by_agent(requests):
    agents = defaultdict(list)
    for each in requests:
        agents[each.agent].append(each)
    return agents


def started(requests):
    return [
        lifecycle("started", name, model=MODEL) for name in by_agent(requests) if name != "main"
    ]


def total(requests, name):
    return sum(getattr(each, name) for each in requests)


def copilot_usage(requests):
    names = {"inputTokens": "prompt", "outputTokens": "output", "cacheReadTokens": "read"}
    return {
        key: total(requests, name) for key, name in (names | {"cacheWriteTokens": "write"}).items()
    }


def usage_record(asked, **usage):
    data = {"model": MODEL, "apiCallId": f"reply-{asked.number}", **copilot_usage([asked]), **usage}
    return event("session.usage_record", {"usage": data}, **asked.envelope)


def reply(asked):
    return event("assistant.message", {"apiCallId": f"reply-{asked.number}"}, **asked.envelope)


def logged_reply(asked):
    body = {"choices": [{"id": "a-tool-call"}], "usage": {"completion_tokens": asked.output}}
    heading = (
        f"2026-10-21T10:00:00.000Z [DEBUG] [rust:model_wire] response (Request-ID r{asked.number}):"
    )
    return f"{heading}\ndata:\n{json.dumps(body | {'id': f'reply-{asked.number}'}, indent=2)}"


def agent_metrics(requests, model=MODEL, nano_each=500_000_000):
    metrics = {
        name: {
            **({} if name == "main" else {"agentName": name}),
            "totalNanoAiu": nano_each * len(own),
            "modelMetrics": {model: {"requests": {"count": len(own)}, "usage": copilot_usage(own)}},
        }
        for name, own in by_agent(requests).items()
    }
    return event("session.shutdown", {"agentMetrics": metrics})


def result(requests):
    """The totals of one agent's requests, as Claude Code and Pi give them."""
    names = {"inputTokens": "input", "outputTokens": "output", "cacheReadInputTokens": "read"}
    names["cacheCreationInputTokens"] = "write"
    usage = {key: total(requests, name) for key, name in names.items()}
    return event("session.result", {"usage": usage}, **requests[0].envelope)


def _claude_message(asked):
    usage = {"input_tokens": asked.input, "output_tokens": 1, "cache_read_input_tokens": asked.read}
    usage["cache_creation_input_tokens"] = asked.write
    return {
        "type": "assistant",
        "message": {"id": f"m{asked.number}", "model": MODEL, "usage": usage},
    }


def streamed(asked):
    child = {"parent_tool_use_id": f"call-{asked.agent}", "subagent_type": asked.agent}
    own = {"parent_tool_use_id": None} if asked.agent == "main" else child
    return _claude_message(asked) | own | {"session_id": "s1"}


def transcribed(asked, session_id="s1"):
    child = {"isSidechain": True, "agentId": f"id-{asked.agent}", "attributionAgent": asked.agent}
    return (
        _claude_message(asked)
        | {"sessionId": session_id}
        | ({} if asked.agent == "main" else child)
    )


def thread(agent, root="main", **more):
    child = {"thread_source": "subagent", "agent_role": agent, "parent_thread_id": root}
    payload = {"id": agent, "session_id": root} | (
        {"thread_source": "user"} if agent == root else child
    )
    return {"type": "session_meta", "payload": payload | more}


def codex_usage(asked):
    return {
        "input_tokens": asked.prompt,
        "cached_input_tokens": asked.read,
        "output_tokens": asked.output,
    }


def codex_record(asked):
    payload = {
        "thread_id": asked.agent,
        "response_id": f"resp-{asked.number}",
        "usage": codex_usage(asked),
    }
    return {"type": "token_usage_record", "payload": payload}


def write_rollouts(folder, requests):
    for agent, own in by_agent(requests).items():
        write(folder / f"rollout-{agent}.jsonl", [thread(agent), *map(codex_record, own)])


def pi_request(asked):
    data = copilot_usage([asked]) | {"inputTokens": asked.input, "model": MODEL}
    return lifecycle("request", asked.agent, **data) | {
        "timestamp": record(asked.number)["timestamp"]
    }


def labels(folder, requests, events=None, engine="copilot", includes_cache=False, **options):
    """The report, and for each request its caller and evidence."""
    events = None if events is None else [init(engine), *events]
    write_run(folder, [record_of(each, includes_cache) for each in requests], events)
    report, ledger = audit_with_ledger(folder, **options)
    rows = {row.request_id: row for row in ledger}
    found = [rows[f"r{each.number}"] for each in requests]
    return report, [row.caller for row in found], {row.evidence for row in found}
