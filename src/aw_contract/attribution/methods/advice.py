"""Says why requests stayed unattributed, and what would settle it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from aw_contract.artifacts.kinds import Role
from aw_contract.artifacts.presence import has_artifact, has_folder_of
from aw_contract.attribution.methods.claims import EQUAL_COUNTS, Obstacle
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import Request

DECLARED_ONLY = "they have no declared caller; leave out --declared-only to use other evidence"
_GET_AGENT = "download the `agent` artifact too"
_KEEP_ROLLOUTS = "add a post-step that runs `aw-contract codex-usage`"
_SEND_HEADER = "make the engine send the caller header, as `aw-contract engines` describes"


def why_unattributed(
    run: RecordedRun, left: Sequence[Request], obstacles: Iterable[Obstacle]
) -> str:
    """One line, about the obstacle that stopped the most of them."""
    reasons = dict.fromkeys(left, _default_reason(run))
    # The surest method's obstacle is the one that counts.
    for obstacle in reversed(list(obstacles)):
        reasons |= {each: obstacle.reason for each in obstacle.requests if each in reasons}
    reasons |= {e: "the evidence disagrees on their caller" for e in left if not e.label.is_open}
    ((reason, _),) = Counter(reasons.values()).most_common(1)
    return f"{reason}; {_remedy(run, reason)}"


def _default_reason(run: RecordedRun) -> str:
    if not (run.has_session or _has_agent_artifact(run) or len(run.engine.codex_responses)):
        return "a token log alone does not say who made a request"
    if run.has_session and not run.has_whole_session:
        return "the session is cut or damaged"
    return "nothing that the engine left names their caller"


def _has_agent_artifact(run: RecordedRun) -> bool:
    """The proxy's log alone may have come from another artifact."""
    has_engine_logs = any(run.run.sources_of(role) for role in (Role.STDIO, Role.COPILOT_LOG))
    return has_engine_logs or has_folder_of(run.run, "agent")


def _remedy(run: RecordedRun, reason: str) -> str:
    engine, engines = run.engine, run.engine.engines
    if "codex" in engines:
        if len(engine.codex_responses):
            return _SEND_HEADER
        return _KEEP_ROLLOUTS + ("" if _has_agent_artifact(run) else f", and {_GET_AGENT}")
    has_usage = has_artifact(run.run, "usage")
    if not (has_usage or _has_agent_artifact(run)):
        return "download the `usage` artifact and the `agent` artifact too"
    if "pi" in engines:
        return _SEND_HEADER if has_usage else "download the `usage` artifact too"
    if not _has_agent_artifact(run):
        return _GET_AGENT
    if "claude" in engines and engine.shows_delegation and reason != EQUAL_COUNTS:
        return "if they are a sub-agent's, run Claude Code with --forward-subagent-text"
    return _SEND_HEADER
