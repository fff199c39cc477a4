"""Findings and gates, as text, as Markdown and as GitHub annotations."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from aw_contract.cli.render.escaping import markdown_code, markdown_prose, plain, workflow_command
from aw_contract.cli.render.tables import wrapped
from aw_contract.contract.findings import Finding, Skipped
from aw_contract.sentences import counted

if TYPE_CHECKING:
    from aw_contract.spend.parts import Gate
    from aw_contract.spend.values import Audit, Logs

_MOST_FINDINGS = 50
_COLOURS = {"error": "red", "warning": "yellow"}
_GATE_COLOURS = {"failed": "red", "unsettled": "yellow", "passed": "green"}
# What differs between two runs' reports of one thing: a number, its noun and verb, or a path.
_DETAIL = re.compile(
    r" \([0-9,]+ times\)|\b[0-9][0-9,.]* \w+(?: (?:is|are|was|were|lacks?))?|(?<= in )\S+"
)


def unread(skipped: Iterable[Skipped]) -> list[Finding]:
    return [Finding("file-readable", "error", each.path, None, "", each.reason) for each in skipped]


def findings_of(report: Audit | Logs) -> list[Finding]:
    """What could not be read comes first, then what makes the total partial."""
    runs: Sequence[Audit] = getattr(report, "runs", [report])
    same: dict[tuple[str, str], dict[int, list[Finding]]] = {}
    for number, run in enumerate(runs):
        for each in run.findings:
            kind = (each.rule, _DETAIL.sub("", each.message))
            same.setdefault(kind, {}).setdefault(number, []).append(each)
    findings = [each for by_run in same.values() for each in _once(list(by_run.values()))]
    findings.sort(key=lambda each: each.rule != "phase-status")
    return list(dict.fromkeys([*unread(report.skipped), *findings]))


def _once(by_run: list[list[Finding]]) -> list[Finding]:
    """One line for what many runs have in common. A skipped file is always named."""
    first = by_run[0][0]
    if len(by_run) == 1 or first.rule == "file-readable":
        return [each for findings in by_run for each in findings]
    return [
        replace(first, message=f"{first.message} (and the like in {len(by_run):,} runs in all)")
    ]


def _place_of(finding: Finding) -> str:
    return finding.file if finding.line is None else f"{finding.file}:{finding.line}"


def finding_line(finding: Finding) -> str:
    severity = click.style(finding.severity, fg=_COLOURS[finding.severity])
    return f"{plain(_place_of(finding))}: {severity}: {plain(finding.message)} [{finding.rule}]"


def text_findings(findings: Sequence[Finding]) -> Iterator[str]:
    yield from map(finding_line, findings[:_MOST_FINDINGS])
    yield from _unlisted(findings)


def markdown_findings(findings: Sequence[Finding]) -> Iterator[str]:
    for each in findings[:_MOST_FINDINGS]:
        place, message = markdown_code(_place_of(each)), markdown_prose(each.message)
        yield f"- **{each.severity}** {place}: {message} (`{each.rule}`)"
    yield from (f"- {sentence}" for sentence in _unlisted(findings))


def _unlisted(findings: Sequence[Finding]) -> Iterator[str]:
    if (unlisted := len(findings) - _MOST_FINDINGS) > 0:
        yield f"{counted(unlisted, 'more finding')}; --format json lists all."


def gate_lines(gates: Iterable[Gate]) -> Iterator[str]:
    for gate in gates:
        status = click.style(gate.status, fg=_GATE_COLOURS[gate.status], bold=True)
        text = "\n".join(wrapped(f"Gate {gate.gate} {gate.status}: {gate.message}"))
        yield text.replace(f"{gate.status}:", f"{status}:", 1)


def opening_sentence(clause: str, gates: Iterable[Gate]) -> str:
    words = {"passed": "passed", "failed": "**failed**", "unsettled": "is **unsettled**"}
    verdicts = (f"{markdown_code(gate.gate)} {words[gate.status]}" for gate in gates)
    return "; ".join([markdown_prose(clause), *verdicts]) + "."


def markdown_ending(gates: Sequence[Gate], findings: Sequence[Finding]) -> Iterator[str]:
    if gates:
        yield from ("", "### Gates", "")
    for gate in gates:
        yield f"- {markdown_code(gate.gate)} **{gate.status}**: {markdown_prose(gate.message)}"
    if findings:
        yield from ("", "### Findings", "", *markdown_findings(findings))


def annotation(finding: Finding) -> str:
    return workflow_command(
        finding.severity,
        finding.message,
        file=finding.file,
        line=finding.line,
        title=f"aw-contract {finding.rule}",
    )


def annotations_of(gates: Iterable[Gate], findings: Iterable[Finding]) -> Iterator[str]:
    """GitHub shows only the first few, so failed gates come first."""
    for gate in sorted(gates, key=lambda gate: list(_GATE_COLOURS).index(gate.status)):
        level = "notice" if gate.status == "passed" else "error"
        yield workflow_command(
            level, f"{gate.status}: {gate.message}", title=f"aw-contract {gate.gate}"
        )
    yield from map(annotation, findings)
