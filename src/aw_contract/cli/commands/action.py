"""`aw-contract action`: the whole of the GitHub Action's step. It is not for use by hand."""

from __future__ import annotations

import json
import os
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from aw_contract.artifacts import find_runs
from aw_contract.artifacts.discovery import find_runs_with_artifacts
from aw_contract.cli.commands.drift import drift_status
from aw_contract.cli.commands.spend_options import gate_options, gates_status, max_run_aic_option
from aw_contract.cli.commands.validate import validation_status
from aw_contract.cli.options import INPUT_PATH, contract_option, jobs_option
from aw_contract.cli.output import Exit, print_lines
from aw_contract.cli.render import drift as drift_render
from aw_contract.cli.render import spend_markdown, spend_text
from aw_contract.cli.render.findings import annotations_of, findings_of, markdown_findings
from aw_contract.cli.render.spend_csv import plain_decimal
from aw_contract.cli.render.validation import summary_lines
from aw_contract.contract.findings import Finding
from aw_contract.drifting import drift
from aw_contract.errors import NoArtifacts
from aw_contract.spend.audit import audit
from aw_contract.spend.logs import logs
from aw_contract.spend.values import Audit, Logs
from aw_contract.validation import ValidationReport, validate

# GitHub shows this many of each level for a step, and drops the rest.
_MOST_ANNOTATIONS = 10


@click.command("action", hidden=True)
@click.argument("path", type=INPUT_PATH)
@click.option("--strict", type=click.Choice(["true", "false"]), default="false")
@click.option("--on-invalid", type=click.Choice(["fail", "warn"]), default="fail")
@click.option("--drift", "on_drift", type=click.Choice(["off", "warn", "fail"]), default="warn")
@click.option("--ignore", multiple=True)
@click.option("--by", default="agent")
@max_run_aic_option
@gate_options
@contract_option
@jobs_option
def command(
    path: str,
    strict: str,
    on_invalid: str,
    on_drift: str,
    ignore: tuple[str, ...],
    jobs: int,
    **options: Any,
) -> None:
    report = _spend(path, jobs, **options)
    try:
        runs = find_runs_with_artifacts(path, jobs)
        checked = validate(
            runs, contract=options["contract"], strict=strict == "true", ignore=ignore, jobs=jobs
        )
    except NoArtifacts:
        checked = None
    is_valid, problems = bool(checked and checked.valid), list(_problems(path, checked, on_invalid))
    findings = dict.fromkeys([*problems, *findings_of(report)])
    annotations = list(annotations_of(report.gates, findings))
    verdicts = list(summary_lines(checked)) if checked else []
    summary = [*spend_markdown.render(report), *_validation(is_valid, problems)]
    status = gates_status(report.gates)
    if checked and on_drift != "off":
        drifted = drift(runs, contract=options["contract"], jobs=jobs)
        annotations += drift_render.brief_annotations(drifted, on_drift == "fail")
        verdicts += drift_render.summary_lines(drifted)
        summary += ["", *drift_render.markdown_lines(drifted)]
        if on_drift == "fail":
            status = drift_status(drifted, strict=True) or status
    print_lines([*_within_limit(annotations), *spend_text.render_tables(report), *verdicts])
    _append("GITHUB_STEP_SUMMARY", summary)
    _append("GITHUB_OUTPUT", _outputs(report, is_valid))
    if on_invalid == "fail" and not is_valid:
        status = validation_status(checked) if checked else Exit.COULD_NOT_RUN
    click.get_current_context().exit(status)


def _spend(
    path: str, jobs: int, by: str, max_run_aic: float | None, **options: Any
) -> Audit | Logs:
    runs = find_runs(path)
    if len({run.path for run in runs}) == 1 and by == "agent" and max_run_aic is None:
        return audit(runs, **options)
    return logs(runs, by=by, max_run_aic=max_run_aic, jobs=jobs, **options)


def _problems(path: str, checked: ValidationReport | None, on_invalid: str) -> Iterator[Finding]:
    nothing = Finding("file-readable", "error", path, None, "", "holds no token log and no session")
    for finding in (each.summary() for each in checked.repeats) if checked else [nothing]:
        yield replace(finding, severity="warning") if on_invalid == "warn" else finding


def _within_limit(annotations: Iterable[str]) -> Iterator[str]:
    """Gates come first, so it is findings that go to the summary alone."""
    shown: Counter[str] = Counter()
    for line in annotations:
        shown[level := re.split("[ :]", line.lstrip(":"), maxsplit=1)[0]] += 1
        if shown[level] <= _MOST_ANNOTATIONS:
            yield line
    if more := sum(max(0, count - _MOST_ANNOTATIONS) for count in shown.values()):
        yield f"{more:,} more annotations do not fit; see the job summary."


def _validation(is_valid: bool, problems: list[Finding]) -> Iterator[str]:
    yield from ("", "### Validation", "")
    yield "The artifacts are valid." if is_valid else "**Validation failed.**"
    if problems:
        yield from ("", *markdown_findings(problems))


def _outputs(report: Audit | Logs, is_valid: bool) -> Iterator[str]:
    total = report.total
    file = (
        Path(tempfile.mkdtemp(prefix="aw-contract.", dir=os.environ.get("RUNNER_TEMP")))
        / "report.json"
    )
    file.write_text(json.dumps(report.to_json(), indent=2) + "\n")
    yield f"aic={plain_decimal(total.aic)}"
    yield f"usd={plain_decimal(total.usd)}"
    yield f"status={total.status}"
    yield f"valid={json.dumps(is_valid)}"
    yield f"report={file}"


def _append(variable: str, lines: Iterable[str]) -> None:
    """To one of the runner's files, if there is a runner."""
    if path := os.environ.get(variable):
        with Path(path).open("a", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
