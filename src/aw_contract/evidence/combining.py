"""Makes one run's evidence of its downloads, when they were read at different times or places."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from math import inf

from aw_contract.artifacts.identity import first_known
from aw_contract.artifacts.inventory import Inventory
from aw_contract.artifacts.joining import join_read_downloads
from aw_contract.contract.findings import FindingLog
from aw_contract.evidence.engines.combining import combined_facts
from aw_contract.evidence.facts import Evidence, PhaseEvidence
from aw_contract.requests.ledger import Ledger
from aw_contract.requests.matching import Identity
from aw_contract.requests.request import first_time


def runs_among(downloads: Sequence[Evidence]) -> list[list[Evidence]]:
    """The downloads of each run, in the order in which they were given."""
    order = sorted(range(len(downloads)), key=lambda at: _surest_first(downloads[at]))
    ranked = [downloads[at] for at in order]
    runs = join_read_downloads([(e.run, e.identity, _identities(e)) for e in ranked])
    return [[downloads[at] for at in sorted(order[each] for each in run)] for run in runs]


def _identities(download: Evidence) -> frozenset[Identity]:
    return frozenset(e.identity for e in download.every_request if e.id or e.epoch_ms)


def _surest_first(download: Evidence) -> tuple[object, ...]:
    run, is_nameless = download.run, not download.identity.run_id
    requests = download.every_request if is_nameless else []
    kind = not run.call, not download.sessions, run.is_one_file, not download.has_read_an_artifact
    return is_nameless, *kind, -len(requests), first_time(requests) or inf, run.path


def combined(downloads: Sequence[Evidence]) -> Evidence:
    """As if all of their files had been read together. What one lacks, another can make up for."""
    if len(downloads) == 1:
        return downloads[0]
    ranked = sorted(downloads, key=_surest_first)
    version = ranked[0].log.contract_version
    log, merging = FindingLog(version), FindingLog(version)
    whole = Evidence(_inventory([each.run for each in ranked]), log=log, ledger=Ledger(merging))
    for each in reversed(ranked):
        whole.aliases |= each.aliases
        whole.subagent_models |= each.subagent_models
    for each in ranked:
        _add(each, whole)
    whole.identity = first_known(each.identity for each in ranked)
    whole.engine = combined_facts([each.engine for each in sorted(ranked, key=_by_engine_events)])
    whole.requests = whole.ledger.by_phase()
    log.restore(merging.repeats.values(), ())
    return whole


def _by_engine_events(download: Evidence) -> tuple[object, ...]:
    """Those that show the most of the engine's work come first."""
    session, engine = download.session, download.engine
    in_session = (not session.has_every_engine_event, -session.events) if session else (True, 0)
    return *in_session, -len(engine.totals), -len(engine.requests)


def _add(download: Evidence, whole: Evidence) -> None:
    whole.log.restore(download.log.repeats.values(), download.log.skipped)
    copies = {each: whole.ledger.add_copy(each) for each in download.ledger.copies}
    whole.sessions += (
        replace(session, copies={phase: copies[each] for phase, each in session.copies.items()})
        for session in download.sessions
    )
    for name, phase in download.phases.items():
        whole.phases[name] = _phase(whole.phases[name], phase)
    whole.proxy_logs += download.proxy_logs
    whole.has_read_an_artifact |= download.has_read_an_artifact
    whole.has_outputs |= download.has_outputs
    whole.lacks_firewall |= download.lacks_firewall
    whole.routed_at = whole.routed_at or download.routed_at
    whole.may_have_begun_at = whole.may_have_begun_at or download.may_have_begun_at
    whole.credit_limits |= download.credit_limits
    whole.summary_outcomes |= download.summary_outcomes


def _phase(one: PhaseEvidence, other: PhaseEvidence) -> PhaseEvidence:
    """Whatever either shows holds: flags and sets are joined, and lists and counts added."""
    pairs = ((getattr(one, each.name), getattr(other, each.name)) for each in fields(one))
    return PhaseEvidence(*(a | b if isinstance(a, bool | set) else a + b for a, b in pairs))


def _inventory(ranked: Sequence[Inventory]) -> Inventory:
    surest = ranked[0]
    paths = _all(each.other_paths for each in ranked) | {each.path for each in ranked}
    elsewhere = (each for each in paths if not f"{each}/".startswith(f"{surest.path}/"))
    return replace(
        surest,
        call=next((each.call for each in ranked if each.call), None),
        artifacts=_all(each.artifacts for each in ranked),
        has_engine_files=any(each.has_engine_files for each in ranked),
        has_side_files=any(each.has_side_files for each in ranked),
        has_unplaced_file=any(each.has_unplaced_file for each in ranked),
        other_paths=(*sorted(elsewhere),),
        left_out=(*sorted(_all(each.left_out for each in ranked)),),
    )


def _all(names: Iterable[Iterable[str]]) -> frozenset[str]:
    return frozenset[str]().union(*names)
