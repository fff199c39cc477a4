"""`aw-contract action`: the whole of the GitHub Action's step. It is not for use by hand."""

from __future__ import annotations

import json
import os
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from aw_contract.artifacts import Run, find_runs
from aw_contract.artifacts.discovery import find_runs_with_artifacts
from aw_contract.cli.commands.drift import drift_status
from aw_contract.cli.commands.spend_options import gate_options, gates_status, max_run_aic_option
from aw_contract.cli.commands.validate import validation_status
from aw_contract.cli.options import contract_option, jobs_option
from aw_contract.cli.output import Exit, print_lines
from aw_contract.cli.render import drift as drift_render
from aw_contract.cli.render import job_summary, spend_text
from aw_contract.cli.render.escaping import workflow_command
from aw_contract.cli.render.findings import annotations_of, findings_of
from aw_contract.cli.render.spend_csv import plain_decimal
from aw_contract.cli.render.validation import summary_lines
from aw_contract.contract import load_contract
from aw_contract.contract.findings import Finding
from aw_contract.drifting import drift
from aw_contract.errors import ContractError, NoArtifacts
from aw_contract.requests.figures import UNKNOWN
from aw_contract.requests.request import AGENT
from aw_contract.spend.audit import audit
from aw_contract.spend.gates import check_gates, limits_of
from aw_contract.spend.logs import logs
from aw_contract.spend.parts import Gate, Phase
from aw_contract.spend.values import Audit, Logs
from aw_contract.validation import validate

# GitHub shows this many of each level for a step, and drops the rest.
_MOST_ANNOTATIONS = 10
_ADVICE = (
    "download the run's usage artifact, or the history, to this path. gh-aw uploads usage last, so"
    " do that in a workflow on workflow_run. A run whose agent was skipped has no usage"
)


class _Step(click.Command):
    """Later steps read the outputs even if an input is wrong, or the work cannot be done."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _reporting_failure():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _reporting_failure():
            return super().invoke(ctx)


@contextmanager
def _reporting_failure() -> Iterator[None]:
    try:
        yield
    except (ContractError, click.UsageError) as error:
        why = error.format_message() if isinstance(error, click.UsageError) else str(error)
        _write_outputs(None, is_valid=False)
        _write_summary(
            [job_summary.Section("aw-contract could not run", job_summary.sentence(why))]
        )
        print_lines(_within_limits([workflow_command("error", why, title="aw-contract")]))
        raise click.exceptions.Exit(Exit.COULD_NOT_RUN) from None


def _one_on_each_line(context: click.Context, option: click.Parameter, text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()] or ["(no path)"]


@click.command("action", cls=_Step, hidden=True)
@click.argument("paths", callback=_one_on_each_line)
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
    paths: list[str],
    strict: str,
    on_invalid: str,
    on_drift: str,
    ignore: tuple[str, ...],
    contract: str | None,
    jobs: int,
    **options: Any,
) -> None:
    contract = load_contract(contract).version
    report = _spend(paths, contract, jobs, **options)
    runs, problems = _runs_to_check(paths, jobs)
    is_valid: bool | None = False if problems else None
    validity, verdicts = Exit.COULD_NOT_RUN if problems else Exit.FINE, list[str]()
    if runs:
        checked = validate(
            runs, contract=contract, strict=strict == "true", ignore=ignore, jobs=jobs
        )
        is_valid = checked.valid and not problems
        validity = validity or validation_status(checked)
        problems += (each.summary() for each in checked.repeats)
        verdicts += summary_lines(checked)
    if on_invalid == "warn":
        validity, problems = Exit.FINE, [replace(each, severity="warning") for each in problems]

    status = gates_status(report.gates)
    findings = dict.fromkeys([*problems, *findings_of(report)])
    annotations = list(annotations_of(report.gates, findings))
    sections = [job_summary.gates_section(report.gates)] if report.gates else []
    sections += (
        job_summary.spend_section(report),
        job_summary.validation_section(is_valid, problems),
    )
    if on_drift != "off":
        drifted = drift(runs, contract=contract, jobs=jobs) if runs else None
        sections.append(job_summary.drift_section(drifted))
        if drifted:
            annotations += drift_render.brief_annotations(drifted, on_drift == "fail")
            verdicts += drift_render.summary_lines(drifted)
        if drifted and on_drift == "fail":
            status = drift_status(drifted, strict=True) or status
    print_lines([*_within_limits(annotations), *spend_text.render_tables(report), *verdicts])
    _write_outputs(report, is_valid)
    _write_summary(sections)
    click.get_current_context().exit(validity or status)


def _spend(
    paths: Sequence[str],
    contract: str,
    jobs: int,
    by: str,
    max_run_aic: float | None,
    **limits: Any,
) -> Audit | Logs:
    try:
        runs = find_runs(_present(paths), jobs=jobs)
    except NoArtifacts as nothing:
        return _unknown_spend(nothing, contract, by, max_run_aic=max_run_aic, **limits)
    is_one_run = len({run.path for run in runs}) == 1 and not runs[0].is_history
    if is_one_run and by == "agent" and max_run_aic is None:
        return audit(runs, contract=contract, **limits)
    return logs(runs, contract=contract, by=by, max_run_aic=max_run_aic, jobs=jobs, **limits)


def _present(paths: Sequence[str]) -> Sequence[str]:
    """Downloading a run that has no artifacts makes no folder, so a missing one is an empty one."""
    for path in paths:
        if not os.path.lexists(path):
            raise NoArtifacts(path, "does not exist")
    return paths


def _unknown_spend(nothing: NoArtifacts, contract: str, by: str, **limits: Any) -> Logs:
    """A report of no runs, so that later steps can read it as they do any other."""
    phases = {AGENT: Phase(UNKNOWN, "unknown", reasons=(f"{nothing}; {_ADVICE}",))}
    report = Logs(contract=contract, phases=phases, agent_usage=(), by=by, groups=(), runs=())
    names = (each.gate for each in check_gates(report, limits_of(**limits)))
    return replace(report, gates=tuple(Gate(name, "unsettled", str(nothing)) for name in names))


def _runs_to_check(paths: Sequence[str], jobs: int) -> tuple[list[Run], list[Finding]]:
    """The runs that have lines, and a finding for each path that should have some and has none."""
    rest, problems = list(dict.fromkeys(paths)), list[Finding]()
    while rest:
        try:
            return find_runs_with_artifacts(_present(rest), jobs), problems
        except NoArtifacts as nothing:
            rest.remove(nothing.path)
            if not _has_only_histories(nothing.path):
                message = f"{nothing.reason}; {_ADVICE}"
                problems.append(Finding("file-readable", "error", nothing.path, None, "", message))
    return [], problems


def _has_only_histories(path: str) -> bool:
    try:
        return all(run.is_history for run in find_runs(_present([path])))
    except NoArtifacts:
        return False


def _within_limits(annotations: Iterable[str]) -> Iterator[str]:
    """Gates come first, so it is findings that go to the summary alone."""
    shown: Counter[str] = Counter()
    for line in annotations:
        shown[level := re.split("[ :]", line.lstrip(":"), maxsplit=1)[0]] += 1
        if shown[level] <= _MOST_ANNOTATIONS:
            # The runner would cut a message's end, at 4,096 UTF-16 units.
            _, properties, message = line.split("::", 2)
            yield f"::{properties}::{job_summary.shortened(message, 4096 // 2)}"
    if more := sum(max(0, count - _MOST_ANNOTATIONS) for count in shown.values()):
        yield f"{more:,} more annotations do not fit; see the job summary."


def _write_outputs(report: Audit | Logs | None, is_valid: bool | None) -> None:
    total = report.total if report else Phase(UNKNOWN, "unknown")
    outputs = {
        "aic": plain_decimal(total.aic),
        "usd": plain_decimal(total.usd),
        "status": total.status,
        "valid": "" if is_valid is None else json.dumps(is_valid),
        "report": _saved(report) if report else "",
    }
    if file := os.environ.get("GITHUB_OUTPUT"):
        _append(Path(file), (f"{name}={value}" for name, value in outputs.items()))


def _saved(report: Audit | Logs) -> Path:
    folder = tempfile.mkdtemp(prefix="aw-contract.", dir=os.environ.get("RUNNER_TEMP"))
    file = Path(folder, "report.json")
    file.write_text(json.dumps(report.to_json(), indent=2) + "\n")
    return file


def _write_summary(sections: Sequence[job_summary.Section]) -> None:
    if name := os.environ.get("GITHUB_STEP_SUMMARY"):
        file = Path(name)
        used = file.stat().st_size if file.exists() else 0
        if lines := job_summary.render(sections, job_summary.MOST_BYTES - used):
            _append(file, lines)
        else:
            why = "This step's summary is already full, so the report is only in the log."
            print_lines([workflow_command("warning", why, title="aw-contract")])


def _append(file: Path, lines: Iterable[str]) -> None:
    with file.open("a", encoding="utf-8", newline="\n") as stream:
        stream.writelines(f"{line}\n" for line in lines)
