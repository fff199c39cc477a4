"""Reads the small files that gh-aw leaves beside a run's logs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from aw_contract.artifacts import Run
from aw_contract.artifacts.identity import NAMING_ROLES, named_by_document, read_document
from aw_contract.artifacts.kinds import Role
from aw_contract.artifacts.lines import objects_matching, opening_values
from aw_contract.artifacts.runs import SideFile
from aw_contract.contract.findings import FindingLog
from aw_contract.contract.spellings import in_session_spelling, request_keys
from aw_contract.errors import UnreadablePath
from aw_contract.evidence.facts import Aliases, Evidence, Summary
from aw_contract.requests.figures import Figures
from aw_contract.requests.matching import Counts
from aw_contract.requests.request import AGENT, PHASES
from aw_contract.values import Json, as_count, as_credits, as_list, as_object, as_text

DOCUMENT_ROLES = (*NAMING_ROLES, Role.USAGE_SUMMARY, Role.VERDICT)
_FIGURE = re.compile(rb"credits|tokens")


class Document(NamedTuple):
    """A side file, and the object in it."""

    file: SideFile
    content: Json
    is_readable: bool


def read_documents(run: Run, log: FindingLog) -> Iterator[Document]:
    for file in run.side_files:
        if file.role in DOCUMENT_ROLES:
            content = read_document(file.source)
            if content is None:
                message = "cannot be read as JSON, so what it says of the run is not used"
                log.add("file-readable", file.source.name, None, "", message)
            yield Document(file, content or {}, content is not None)


def _declared_subagents(documents: list[Document]) -> Iterator[tuple[str, Json]]:
    for document in documents:
        for entry in map(as_object, as_list(document.content.get("sub_agent_models"))):
            if model := as_text(entry.get("model")):
                yield model, entry


def aliases_in(documents: list[Document]) -> Aliases:
    aliases: Aliases = {}
    for model, entry in _declared_subagents(documents):
        aliases.setdefault(model, []).extend(filter(as_text, as_list(entry.get("patterns"))))
    return aliases


def subagent_models_in(documents: list[Document]) -> dict[str, str]:
    """The model that the workflow declares for each sub-agent."""
    return {
        as_text(entry.get("name")) or "": model for model, entry in _declared_subagents(documents)
    }


def note_document(document: Document, evidence: Evidence) -> None:
    """Add what it says of whether each phase ran, and of what it used."""
    file, content, is_readable = document
    if file.role is Role.EXECUTION:
        _note_execution(document, evidence)
    elif file.role is Role.RUN_SUMMARY:
        _note_run_summary(document, evidence)
    elif file.role is Role.VERDICT:
        evidence.phases[file.phase].note_verdict(content)
    elif file.role is Role.USAGE_SUMMARY:
        figures = _figures(content, "", "ai_credits") if is_readable else None
        evidence.phases[file.phase].summaries.append(Summary(f"{file.phase}_usage.json", figures))
    elif file.role is Role.INFO:
        evidence.lacks_firewall |= content.get("firewall_enabled") is False
        config = as_object(content.get("model_config"))
        source = config.get("max_ai_credits_source")
        evidence.note_credit_limit(config.get("max_ai_credits"), source, file.phase)


def _note_execution(document: Document, evidence: Evidence) -> None:
    content = document.content
    name = content["component"] if content.get("component") in PHASES else document.file.phase
    evidence.phases[name].may_have_run = True
    state = as_text(content.get("state") or content.get("execution_state"))
    if state and _is_of_this_attempt(document, evidence):
        evidence.phases[name].states.add(state)


def _note_run_summary(document: Document, evidence: Evidence) -> None:
    """It can be of a later attempt than the artifacts name. A result must be of theirs."""
    content, is_own = document.content, _is_of_this_attempt(document, evidence)
    totals = _figures(as_object(content.get("token_usage_summary")), "total_", "total_aic")
    summary = Summary("run_summary.json", totals if document.is_readable else None)
    evidence.phases[AGENT].summaries.append(summary)
    for job in map(as_object, as_list(content.get("job_details"))):
        # A reusable workflow's jobs are named after the job that called it: `call / detection`.
        name = (as_text(job.get("name")) or "").rpartition(" / ")[2]
        result = as_text(job.get("conclusion"))
        if name in PHASES and (result != "skipped" or is_own):
            evidence.phases[name].note_job(is_skipped=result == "skipped")
        if name == AGENT and result and is_own:
            evidence.summary_outcomes.add(result)


def _figures(totals: Json, prefix: str, credits_key: str) -> Figures:
    counts = {name: as_count(totals.get(prefix + name)) for name in ("requests", *Counts._fields)}
    return Figures(**counts, aic=as_credits(totals.get(credits_key)))


def _is_of_this_attempt(document: Document, evidence: Evidence) -> bool:
    """After a partial re-run, an artifact can hold the files of an earlier attempt."""
    named, run = named_by_document(document.file.role, document.content), evidence.identity
    return (named.run_id, named.attempt) == (run.run_id, run.attempt)


def reports_usage(file: SideFile) -> bool:
    """gh-aw writes usage reports when it finds no token log."""
    return any(map(shows_usage, objects_matching(file.source, _FIGURE)))


def shows_usage(report: Json) -> bool:
    """For a usage report, or the session's copy of one."""
    data, keys = in_session_spelling(report), request_keys().in_payload
    counts = map(as_object(data.get("usage")).get, keys.counts)
    return any(map(as_credits, (data.get(keys.aic), data.get(keys.running_total), *counts)))


def has_entries(file: SideFile) -> bool:
    """Whether a file of outputs or answers has any. One that cannot be read may."""
    if file.source.name.endswith(".json"):
        return (read_document(file.source) or {}).get("items") != []
    try:
        return next(opening_values(file.source), None) is not None
    except UnreadablePath:
        return True
