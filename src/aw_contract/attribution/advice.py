"""Says why requests stayed unattributed, and what would settle it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from aw_contract.artifacts.presence import has_artifact, has_engine_files
from aw_contract.attribution.reported_requests import EQUAL_COUNTS
from aw_contract.evidence.engines.facts import Remedy
from aw_contract.requests.labels import DISPUTED, Label
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import AGENT, Request

_DISAGREES = "the evidence disagrees on their caller"
_NO_REMEDY = "nothing else that gh-aw keeps would settle it"


def why_unattributed(
    run: RecordedRun, left: Mapping[Request, Label], obstacles: Mapping[Request, str]
) -> str:
    """One line, about the obstacle that stopped the most of them."""
    default = _default_reason(run)
    reasons = Counter(
        _DISAGREES if label == DISPUTED else obstacles.get(request, default)
        for request, label in left.items()
    )
    ((reason, _),) = reasons.most_common(1)
    remedies = [each for each in run.engine.remedies if _can_help(each, reason, run)]
    actions = [each.action for each in remedies if each.action]
    if missing := [f"the `{e.artifact}` artifact" for e in remedies if _is_missing(e, run)]:
        actions.append(f"download {' and '.join(missing)} too")
    return f"{reason}; {', and '.join(actions) or _NO_REMEDY}"


def _default_reason(run: RecordedRun) -> str:
    if not (run.has_session or has_engine_files(run.run) or run.engine.requests):
        return "a token log alone does not say who made a request"
    if run.has_session and not run.has_whole_session:
        return "the session is cut or damaged"
    return "nothing that the engine left names their caller"


def _can_help(remedy: Remedy, reason: str, run: RecordedRun) -> bool:
    if remedy.evidence == "header":
        labels = (each.label for each in run.phases[AGENT].requests if each.is_agents)
        return not any(each.evidence == "header" for each in labels)
    # More evidence takes no conflict away, and only an id sets equal counts apart.
    return reason != _DISAGREES and (reason != EQUAL_COUNTS or remedy.evidence == "request-id")


def _is_missing(remedy: Remedy, run: RecordedRun) -> bool:
    if remedy.artifact == AGENT:
        return not has_engine_files(run.run)
    return remedy.artifact is not None and not has_artifact(run.run, remedy.artifact)
