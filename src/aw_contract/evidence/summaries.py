"""Reads the small JSON files that gh-aw leaves beside a run's logs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from aw_contract.artifacts import Run
from aw_contract.artifacts.identity import (
    NAMING_ROLES,
    RunIdentity,
    named_by_document,
    read_document,
)
from aw_contract.artifacts.kinds import Role
from aw_contract.artifacts.lines import objects_matching
from aw_contract.artifacts.runs import SideFile
from aw_contract.contract.findings import FindingLog
from aw_contract.evidence.facts import Aliases, Evidence
from aw_contract.requests.request import AGENT, DETECTION, PHASES
from aw_contract.values import Json, as_count, as_credits, as_list, as_object, as_text

_CREDITS = re.compile(rb"ai_credits")


class Document(NamedTuple):
    """A side file, and the object in it."""

    file: SideFile
    content: Json


def read_documents(run: Run, log: FindingLog) -> Iterator[Document]:
    for file in run.side_files:
        if file.role in NAMING_ROLES or file.role is Role.USAGE_SUMMARY:
            content = read_document(file.source)
            if content is None:
                message = "cannot be read as JSON, so what it says of the run is not used"
                log.add("file-readable", file.source.name, None, "", message)
            yield Document(file, content or {})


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


def note_phases(documents: list[Document], identity: RunIdentity, evidence: Evidence) -> None:
    """Add what the documents say of whether each phase ran, and of what it used."""
    for file, content in documents:
        if file.role is Role.EXECUTION:
            name = content["component"] if content.get("component") in PHASES else file.phase
            evidence.phases[name].may_have_run = True
            state = as_text(content.get("state") or content.get("execution_state"))
            if state and _is_of(identity, named_by_document(file.role, content)):
                evidence.phases[name].states.add(state)
        elif file.role is Role.RUN_SUMMARY and _is_of(
            identity, named_by_document(file.role, content)
        ):
            for job in map(as_object, as_list(content.get("job_details"))):
                if job.get("name") in PHASES:
                    evidence.phases[job["name"]].may_have_run = True
                    evidence.phases[job["name"]].is_job_skipped |= (
                        job.get("conclusion") == "skipped"
                    )
        elif file.role is Role.USAGE_SUMMARY:
            output = as_count(content.get("output_tokens")) or 0
            if output or as_credits(content.get("ai_credits")):
                phase = evidence.phases[_phase_of_summary(file)]
                phase.has_traffic = True
                phase.summed_output_tokens = max(output, phase.summed_output_tokens)


def note_usage_reports(file: SideFile, evidence: Evidence) -> None:
    """gh-aw writes these when it finds no token log. Credits in one show that the phase ran."""
    reports = objects_matching(file.source, _CREDITS)
    if any(as_credits(report.get("ai_credits")) for report in reports):
        evidence.phases[_phase_of_summary(file)].has_traffic = True


def _phase_of_summary(file: SideFile) -> str:
    return DETECTION if "detection_usage" in file.source.name.rpartition("/")[2] else AGENT


def _is_of(run: RunIdentity, document: RunIdentity) -> bool:
    """After a partial re-run, an artifact can hold the files of an earlier attempt."""
    return (document.run_id, document.attempt) == (run.run_id, run.attempt)
