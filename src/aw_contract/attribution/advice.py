"""Says why requests stayed unattributed, and what would settle it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from aw_contract.attribution.reported_requests import EQUAL_COUNTS
from aw_contract.evidence.engines.facts import Remedy
from aw_contract.requests.labels import DISPUTED, Label
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import AGENT, Request

_DISAGREES = "the evidence disagrees on their caller"
_DAMAGED = "the session is cut or damaged"
_NO_REMEDY = "nothing else that gh-aw keeps would settle it"


def why_unattributed(
    run: RecordedRun, left: Mapping[Request, Label], obstacles: Mapping[Request, str]
) -> str:
    """One line, about the obstacle that stopped the most of them."""
    reasons = Counter(_reason(run, label, obstacles.get(each)) for each, label in left.items())
    ((reason, _),) = reasons.most_common(1)
    remedies = [each for each in run.engine.remedies if _can_help(each, reason, run)]
    actions = [each.action for each in remedies if each.action]
    if missing := [f"the `{e.artifact}` artifact" for e in remedies if _is_missing(e, run)]:
        actions.append(f"download {' and '.join(missing)} too")
    last_resort = "get the damaged file again" if reason == _DAMAGED else _NO_REMEDY
    return f"{reason}; {', and '.join(actions) or last_resort}"


def _reason(run: RecordedRun, label: Label, obstacle: str | None) -> str:
    if label == DISPUTED:
        return _DISAGREES
    if run.has_session and not run.has_whole_session and obstacle != EQUAL_COUNTS:
        return _DAMAGED
    if obstacle:
        return obstacle
    if run.has_session or run.engine.requests or run.run.has_engine_files:
        return "nothing that the engine left names their caller"
    return "a token log alone does not say who made a request"


def _can_help(remedy: Remedy, reason: str, run: RecordedRun) -> bool:
    if remedy.evidence == "header":
        labels = (each.label for each in run.phases[AGENT].requests if each.is_agents)
        return not any(each.evidence == "header" for each in labels)
    # More evidence takes no conflict away, and only an id sets equal counts apart.
    return reason != _DISAGREES and (reason != EQUAL_COUNTS or remedy.evidence == "request-id")


def _is_missing(remedy: Remedy, run: RecordedRun) -> bool:
    if remedy.artifact == AGENT:
        return not run.run.has_engine_files
    return remedy.artifact is not None and remedy.artifact not in run.run.artifacts
