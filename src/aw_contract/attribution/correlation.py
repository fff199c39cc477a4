"""Labels an older Pi run's requests by matching them with its sub-agents' own requests."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from aw_contract.attribution.engine import ChildRequest, EngineEvidence
from aw_contract.attribution.evidence import Evidence
from aw_contract.attribution.labels import DISPUTED, INFERRED_MAIN, UNLABELLED, Label
from aw_contract.attribution.ledger import Counts, Request, in_time_order
from aw_contract.attribution.model_names import looks_like_alias, model_name
from aw_contract.findings import FindingLog

Likeness = tuple[str, Counts]


def correlate(requests: list[Request], evidence: Evidence, log: FindingLog) -> None:
    """Label those of the agent phase's requests that have no label, where the evidence is clear."""
    engine = evidence.engine
    if "pi" not in engine.engines or not (engine.child_requests or _all_failed(engine)):
        return
    unlabelled = [
        request
        for request in requests
        if request.label.agent_type == "unattributed" and request.label != DISPUTED
    ]
    if not unlabelled:
        return
    candidates: defaultdict[Likeness, list[Request]] = defaultdict(list)
    for request in in_time_order(unlabelled):
        candidates[_likeness(request.model, request.counts)].append(request)
    unmatched: set[Counts] = set()
    for likeness, children in _undeclared_children(engine, requests).items():
        if not _match(children, candidates.get(likeness, []), log):
            unmatched.add(likeness[1])
    if _knows_every_subagent_model(evidence):
        _give_leftovers_to_main(requests, unmatched, evidence)


def _all_failed(engine: EngineEvidence) -> bool:
    names = {instance.name for instance in engine.instances.values()}
    failed = {each.name for each in engine.instances.values() if each.outcome == "failed"}
    return bool(names) and names == failed


def _likeness(model: str | None, counts: Counts) -> Likeness:
    return model_name(model or "").identity, counts


def _undeclared_children(
    engine: EngineEvidence, requests: list[Request]
) -> dict[Likeness, list[ChildRequest]]:
    """The sub-agents' requests in time order, less those that a declared record accounts for."""
    declared = [request for request in requests if request.label.agent_type == "subagent"]
    alike = Counter((r.label.agent_name, _likeness(r.model, r.counts)) for r in declared)
    unaccounted = Counter(child.instance.name for child in engine.child_requests.values())
    unaccounted.subtract(request.label.agent_name for request in declared)
    children: defaultdict[Likeness, list[ChildRequest]] = defaultdict(list)
    for child in sorted(engine.child_requests.values(), key=_time_then_name):
        name, likeness = child.instance.name, _likeness(child.model, child.counts)
        if alike[name, likeness]:
            alike[name, likeness] -= 1
        elif unaccounted[name] > 0:
            children[likeness].append(child)
    return children


def _time_then_name(child: ChildRequest) -> tuple[float, str]:
    return child.time or float("inf"), child.instance.name or ""


def _match(children: list[ChildRequest], candidates: list[Request], log: FindingLog) -> bool:
    """Pair sub-agent requests with records of the same model and counts; say if all found one."""
    models = {model_name(child.model) for child in children}
    records = [
        request
        for request in candidates
        if request.model and any(model.allows(request.provider) for model in models)
    ]
    if len(records) > len(children):
        # A record that is known to be some sub-agent's is not main's.
        records = [request for request in records if request.label.doubt == "nameless"] or records
    is_one_agent = len({child.instance.name for child in children}) == 1
    if (
        records
        and len(records) != len(children)
        and (len(records) > len(children) or not is_one_agent)
    ):
        _report(children, "cannot be told from another with the same model and counts", log)
        return False
    for child, request in zip(children, records, strict=False):
        request.label = Label("subagent", child.instance.name, "correlated")
    _report(children[len(records) :], "matches no unlabelled proxy record", log)
    return len(records) == len(children)


def _report(children: Iterable[ChildRequest], fault: str, log: FindingLog) -> None:
    for child in children:
        message = f"this sub-agent request {fault}, so it gets no credits"
        log.add("pi-correlation", child.file, child.line, "", message)


def _knows_every_subagent_model(evidence: Evidence) -> bool:
    """If not, a leftover request may be a sub-agent's on a model that we never saw named."""
    return not evidence.engine.has_unread_subagents and all(
        (instance.outcome == "failed" and not instance.has_worked)
        or any(evidence.info.aliases.get(m) or not looks_like_alias(m) for m in instance.models)
        for instance in evidence.engine.instances.values()
    )


def _give_leftovers_to_main(
    requests: list[Request], unmatched: set[Counts], evidence: Evidence
) -> None:
    spellings = {model for each in evidence.engine.instances.values() for model in each.models}
    aliases = evidence.info.aliases
    patterns = {model_name(each) for model in spellings for each in aliases.get(model, ())}
    spellings |= {r.model for r in requests if r.label.agent_type == "subagent" and r.model}
    identities = {model_name(spelling).identity for spelling in spellings}

    @cache
    def is_subagent_model(model: str, provider: str | None) -> bool:
        return model_name(model).identity in identities or any(
            pattern.matches(model, provider) for pattern in patterns
        )

    for request in requests:
        if (
            request.label == UNLABELLED
            and request.model
            and not is_subagent_model(request.model, request.provider)
            # A fallback model may have served a sub-agent's request.
            and request.counts not in unmatched
            and _is_within_the_sessions_knowledge(request.epoch_ms, evidence)
        ):
            request.label = INFERRED_MAIN


def _is_within_the_sessions_knowledge(time: float | None, evidence: Evidence) -> bool:
    """Before routing, a request is the classifier's; after a cut, any later sub-agent's."""
    after, until = evidence.routed_at, evidence.session_breaks_off_at
    if time is None:
        return after is None and until is None
    return (after is None or time > after) and (until is None or time <= until)
