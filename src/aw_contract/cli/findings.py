"""Findings as lines of text and as GitHub annotations."""

from __future__ import annotations

import click

from aw_contract.cli.escaping import plain, workflow_command
from aw_contract.findings import Finding

COLOURS = {"error": "red", "warning": "yellow"}


def place_of(finding: Finding) -> str:
    return finding.file if finding.line is None else f"{finding.file}:{finding.line}"


def finding_line(finding: Finding) -> str:
    severity = click.style(finding.severity, fg=COLOURS[finding.severity])
    return f"{plain(place_of(finding))}: {severity}: {plain(finding.message)} [{finding.rule}]"


def annotation(finding: Finding) -> str:
    return workflow_command(
        finding.severity,
        finding.message,
        file=finding.file,
        line=finding.line,
        title=f"aw-contract {finding.rule}",
    )
