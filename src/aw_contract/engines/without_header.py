"""What `audit` labels on each engine when no header was sent, and what no live run has shown."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class CallerEvidence:
    """Something in a run's artifacts that says who made a request."""

    needs: Literal["usage", "agent", "post-step"]
    evidence: str
    """The ledger's name for it."""
    description: str


@dataclass(frozen=True)
class WithoutHeader:
    """An engine's evidence of callers, and what of it no live run has shown."""

    sources: tuple[CallerEvidence, ...]
    unverified: tuple[str, ...]


_NO_DELEGATION = CallerEvidence(
    "usage", "no-delegation", "All of a run with no sub-agent, if its totals equal the proxy's."
)

PI = WithoutHeader(
    sources=(
        CallerEvidence("usage", "token-counts", "Each sub-agent request that the session reports."),
        CallerEvidence(
            "usage", "engine-totals", "Requests that the session's totals per agent settle."
        ),
        CallerEvidence(
            "usage", "leftover", "With no totals for main, its requests on its own model."
        ),
        _NO_DELEGATION,
    ),
    unverified=("Nested sub-agents and the older pi.subagent_* events were seen in no live run.",),
)

COPILOT_CLI = WithoutHeader(
    sources=(
        CallerEvidence("agent", "request-id", "Each request whose id is in the process log."),
        CallerEvidence("usage", "token-counts", "Each request with a session.usage_record event."),
        CallerEvidence(
            "usage", "engine-totals", "Requests that the totals in agentMetrics settle."
        ),
        CallerEvidence(
            "usage", "cache-lineage", "The same for a long run, following its cache counts."
        ),
        _NO_DELEGATION,
    ),
    unverified=(
        "The process log's id was checked for one live request, in a run with no sub-agent.",
        "No sub-agent's session.usage_record was seen, and the tested version writes none.",
    ),
)

COPILOT_SDK = WithoutHeader(
    sources=COPILOT_CLI.sources,
    unverified=(
        "It is not known whether gh-aw keeps a debug-level process log when it runs the SDK.",
        *COPILOT_CLI.unverified,
    ),
)

CLAUDE = WithoutHeader(
    sources=(
        CallerEvidence("agent", "token-counts", "Each request whose reply is in agent-stdio.log."),
        CallerEvidence(
            "post-step", "token-counts", "Each request in the transcripts under mcp-logs/."
        ),
        CallerEvidence(
            "usage", "engine-totals", "Requests that the session's totals per agent settle."
        ),
        _NO_DELEGATION,
    ),
    unverified=(
        "No live stream or session with a sub-agent was seen.",
        "It is not known whether a post-step can reach the transcripts.",
    ),
)

CODEX = WithoutHeader(
    sources=(
        CallerEvidence(
            "post-step", "token-counts", "Each request in the file that codex-usage writes."
        ),
        CallerEvidence("usage", "engine-totals", "Main's requests, where its totals settle them."),
        _NO_DELEGATION,
    ),
    unverified=("The post-step, and the folder that it reads, were tried in no live run.",),
)
