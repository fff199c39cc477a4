"""What the benchmark times, what it is compared with, and how to tell that the work was done."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from aw_contract.sentences import counted
from benchmarks import inputs
from benchmarks.inputs import TOOL, Input

AJV_SCRIPT = str(Path(__file__).with_name("ajv.cjs"))
_DUCKDB_SCRIPT = str(Path(__file__).with_name("group_by.py"))
_AS_JSON = ("--format", "json")
SCHEMAS = "schemas"
"""The folder that the schemas are exported to."""

Command = tuple[str | Input, ...]


class Measurement(NamedTuple):
    """One row of the table."""

    group: str
    work: str
    ours: Command
    against: str = ""
    other: Command = ()
    target: str = ""
    exit_status: int = 0
    outcome: Callable[..., str] | None = None
    """Given what each command printed, says what was done, or raises WrongWork."""


class WrongWork(Exception):
    """The commands did not do the work that the row's name claims."""


def _same_records(*outputs: bytes) -> str:
    ours, ajv = map(json.loads, outputs)
    if (ours["files"], ours["records"]) != (ajv["files"], ajv["records"]):
        raise WrongWork(f"we read {ours['files']} files and {ours['records']} records; Ajv {ajv}")
    return f"both check {ours['records']:,} records"


def _same_requests(ours: bytes, groups: bytes) -> str:
    total = re.search(rb'\ntotal +([0-9,]+)|"total": {\s+"requests": ([0-9]+)', ours)
    by_us = int((total[1] or total[2]).replace(b",", b"")) if total else None
    by_duckdb = sum(group[2] for group in json.loads(groups))
    if by_us != by_duckdb:
        raise WrongWork(f"we counted {by_us} requests, and DuckDB {by_duckdb}")
    return f"both count {by_duckdb:,} requests"


def _changes_found(*outputs: bytes) -> str:
    drift, validation = map(json.loads, outputs)
    if drift["skipped"] or not 0 < drift["lines"] <= validation["records"]:
        raise WrongWork(f"drift checked {drift['lines']} of {validation['records']} lines")
    return f"finds {counted(len(drift['changes']), 'change')}"


def _split_or_gave_up(output: bytes) -> str:
    if b"gave up" in output:
        return "says that it gave up"
    if any(row["agent_type"] == "unattributed" for row in json.loads(output)["agent_usage"]):
        raise WrongWork("the requests were not split, and the search did not give up")
    return "labels every request"


def _command(name: str, path: Input, *options: str) -> Command:
    return TOOL, name, path, *options


def _beside_ajv(work: str, path: Input, target: str) -> Measurement:
    ours, ajv = _command("validate", path, *_AS_JSON), ("node", AJV_SCRIPT, SCHEMAS, path)
    return Measurement("ajv", f"`validate`, {work}", ours, "Ajv", ajv, target, 0, _same_records)


def _beside_validate(work: str, path: Input, *options: str) -> Measurement:
    ours, other = _command("logs", path, *options), _command("validate", path)
    return Measurement("logs", work, ours, "`validate`", other, "1.5")


def _drift(work: str, path: Input, *pin: str) -> Measurement:
    ours, other = (_command(name, path, *pin, *_AS_JSON) for name in ("drift", "validate"))
    work = f"`drift{''.join(f' {each}' for each in pin)}`, {work}"
    return Measurement("drift", work, ours, "`validate`", other, "2", outcome=_changes_found)


def _split(requests: int, target: str, uses_cache: bool) -> Measurement:
    work = f"`audit`, {requests:,} {'cached' if uses_cache else 'uncached'} requests to split"
    ours = _command("audit", inputs.run_to_split(requests, uses_cache), *_AS_JSON)
    return Measurement("split", work, ours, target=target, outcome=_split_or_gave_up)


def _beside_a_tenth(
    name: str, what: str, make: Callable[[int], Input], size: int, group: str = "growth"
) -> Measurement:
    ours, other = _command(name, make(size)), _command(name, make(size // 10))
    return Measurement(group, f"`{name}`, {size:,} {what}", ours, "a tenth", other, "10")


def _beside_duckdb(work: str, path: Input, target: str, *options: str) -> Measurement:
    ours, duckdb = _command("logs", path, *options), (sys.executable, _DUCKDB_SCRIPT, _RUNS)
    return Measurement("duckdb", work, ours, "DuckDB", duckdb, target, outcome=_same_requests)


_RUNS, _HISTORY, _WHOLE = inputs.runs(2000), inputs.history(2000), inputs.whole_runs(1000)
_CHOICE = ("--by", "workflow,day", "--since", "2026-11-01", "--timezone", "Europe/Paris")

MEASUREMENTS = (
    _beside_ajv("2,000 runs", _RUNS, "0.9"),
    _beside_ajv("1,000 whole runs", _WHOLE, "1.0"),
    _beside_ajv("a log of 200,000 records", inputs.log(200_000), "0.7"),
    _beside_ajv("one run, with start-up", inputs.runs(1), "1.0"),
    _beside_validate("`logs`, 2,000 runs", _RUNS),
    _beside_validate("`logs --by workflow,day --since`, 2,000 runs", _RUNS, *_CHOICE),
    _beside_validate("`logs --by workflow,day --since`, 1,000 whole runs", _WHOLE, *_CHOICE),
    _drift("2,000 runs", _RUNS),
    _drift("1,000 whole runs", _WHOLE),
    _drift("1,000 whole runs", _WHOLE, "--contract", "1.1"),
    _drift("a log of 200,000 records", inputs.log(200_000)),
    _drift("one run, with start-up", inputs.runs(1)),
    _beside_a_tenth("drift", "runs", inputs.runs, 2000, group="drift"),
    # Near the largest search that is tried in full. A larger one is given up before it starts.
    _split(36, "2 s", uses_cache=False),
    _split(120, "2 s", uses_cache=True),
    _split(120, "2 s", uses_cache=False),
    _split(5000, "10 s", uses_cache=True),
    _split(5000, "10 s", uses_cache=False),
    _beside_a_tenth("validate", "records", inputs.log, 200_000),
    _beside_a_tenth("validate", "invalid records", inputs.invalid_log, 200_000)._replace(
        exit_status=1
    ),
    _beside_a_tenth("audit", "records", inputs.log, 200_000),
    _beside_a_tenth("audit", "Pi requests to correlate", inputs.pi_run, 20_000),
    _beside_a_tenth("logs", "renamed logs in one folder", inputs.renamed_logs, 4_000),
    _beside_duckdb("`logs`, a history of 2,000 runs", _HISTORY, "1.0"),
    _beside_duckdb("`logs --by month,model`, the same", _HISTORY, "1.0", "--by", "month,model"),
    _beside_duckdb("`logs --format json`, the same", _HISTORY, "1.0", *_AS_JSON),
    _beside_duckdb("`logs`, the folders of those runs", _RUNS, ""),
    _beside_a_tenth("logs", "runs in a history", inputs.history, 20_000, group="large"),
    _beside_a_tenth("logs", "runs", inputs.runs, 20_000, group="large"),
)
GROUPS = tuple(dict.fromkeys(each.group for each in MEASUREMENTS))
USUAL_GROUPS = ("ajv", "logs", "drift", "split")
