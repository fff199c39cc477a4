"""What users stored with a released package opens, and today's files say the same.

Each package wrote the files in its folder, from the made-up runs in examples/ and a made-up Codex
rollout. Paths into the package are shortened. The history also has made-up runs that failed, are
damaged, were collected in parts, were fetched, are missing or were left out, so that it holds each
kind of value.
"""

import csv
import json
import shutil
from pathlib import Path

import jsonschema
import pytest

from aw_contract import audit, collect, logs, read_session, validate
from aw_contract.contract import load_contract
from aw_contract.history.downloads import from_plain, to_plain
from aw_contract.history.packing import compressed, decompressed
from tests.builders import EXAMPLE_RUN, RAW, ROOT, credits_of, read, record, write_run
from tests.history.runs import query

STORED = Path(__file__).parent
REVIEW = "examples/review/before.schema.json examples/review/after.schema.json"
IN_EVERY_RELEASE = {
    "validate": "validate examples/broken.jsonl",
    "diff": f"diff {REVIEW}",
    "engines": "engines",
}
REPORTS = {
    "1.0.0": {
        **IN_EVERY_RELEASE,
        "audit": "audit examples/run --max-aic 2 --max-unattributed 5 --require-agent reader",
        "logs": "logs examples/run --by model",
    },
    "1.1.0": {
        **IN_EVERY_RELEASE,
        "audit": "audit examples/default-run --max-aic 2 --max-agent-aic reader=5 --top 1",
        "logs": "logs examples/month --by repository,workflow --since 2026-11-30",
        "compare": "compare examples/month/run-3005 examples/month/run-3006 --max-increase 50",
    },
    "1.2.0": {
        **IN_EVERY_RELEASE,
        "audit": "audit examples/default-run --max-aic 2 --top 1",
        "logs": "logs examples/month --by provider,week,outcome --since 2026-11-30 --top 1",
        "compare": "compare examples/month examples/month/run-3006 --max-increase 50",
        "drift": "drift examples/default-run",
    },
}
RELEASES_AND_PINS = [(release, pin) for release in REPORTS for pin in (release, "1")]
PINS = pytest.mark.parametrize(("release", "pin"), RELEASES_AND_PINS)
# Sentences may be reworded, a report names the contract and the package that made it, and
# `engines` describes that package.
FREE_TO_CHANGE = {
    "message",
    "contract",
    "package",
    "setup",
    "limits",
    "python",
    "main_launch",
    "without_header",
}


def holds(now, was):
    """Whether `now` says all that `was` says."""
    if isinstance(was, dict):
        return all(k in now and (k in FREE_TO_CHANGE or holds(now[k], v)) for k, v in was.items())
    if isinstance(was, list):
        return len(now) == len(was) and all(map(holds, now, was))
    return now == was


def without_examples(report):
    """A diff report, less which record shows a break, and the order and wording of its changes."""

    def facts(change):
        return change["pointer"], change["rule"], change["breaking"], sorted(change["witness"])

    schemas = [
        each | {"witness": sorted(each["witness"]), "changes": sorted(map(facts, each["changes"]))}
        for each in report["schemas"]
    ]
    return report | {"schemas": schemas}


@pytest.mark.parametrize(
    ("release", "pin", "name"),
    [(release, pin, name) for release, pin in RELEASES_AND_PINS for name in REPORTS[release]],
)
def test_a_stored_report_fits_its_schema_and_todays_says_the_same(
    release, pin, name, run_cli, monkeypatch
):
    monkeypatch.chdir(ROOT)
    stored = json.loads((STORED / release / f"{name}.json").read_bytes())
    pinned = ("--contract", pin) if name not in ("diff", "engines") else ()
    today = json.loads(run_cli(*REPORTS[release][name].split(), *pinned, "--format", "json").stdout)
    comparable = without_examples if name == "diff" else dict
    assert holds(comparable(today), comparable(stored))
    for report in (stored, today):
        jsonschema.validate(report, load_contract(pin).bundle(f"{name}-report"))


@PINS
def test_a_stored_session_opens_whole(release, pin):
    session = STORED / release / "session.jsonl"
    assert validate(session, contract=pin, strict=True).valid
    assert audit(session, contract=pin).total == audit(EXAMPLE_RUN / RAW).total
    assert [each.model_dump() for each in read_session(session)] == read(session)


@PINS
def test_a_ledger_starts_with_the_columns_and_values_of_a_stored_one(
    release, pin, run_cli, tmp_path
):
    readers = {
        "ledger.jsonl": lambda file: [list(row.items()) for row in read(file)],
        "ledger.csv": lambda file: list(csv.reader(file.read_text().splitlines())),
    }
    for name, rows_in in readers.items():
        run_cli("audit", EXAMPLE_RUN, "--contract", pin, "--ledger", tmp_path / name)
        stored = rows_in(STORED / release / name)
        assert [row[: len(stored[0])] for row in rows_in(tmp_path / name)] == stored


def test_a_stored_codex_summary_still_names_its_caller(tmp_path):
    summary = shutil.copy(STORED / "1.1.0/codex-usage.jsonl", write_run(tmp_path, [record()]))
    jsonschema.validate(*read(Path(summary)), load_contract("1").bundle("codex-usage"))
    assert credits_of(audit(tmp_path)) == {"subagent/scout": 0.5}


@pytest.mark.parametrize("package", ["as stored", "another"])
def test_a_history_of_format_1_opens_whole_and_can_be_added_to(package, tmp_path):
    history = shutil.copy(STORED / "1.2.0/spend.db", tmp_path)
    stored = json.loads((STORED / "1.2.0/history.json").read_bytes())
    if package == "another":  # Then every figure comes from the evidence.
        query(history, "UPDATE summaries SET package = ''")
    assert query(history, "PRAGMA user_version") == [(1,)]
    assert holds(logs(history, by=stored["by"]).to_json(), stored)
    assert logs(history, until="2026-01-31").selection.uncollected == {"900"}
    assert collect(ROOT / "examples/default-run", into=history).runs == len(stored["runs"]) + 1
    runs = [each.to_json() for each in logs(history).runs if each.run != "2001"]
    assert holds(runs, stored["runs"])


def test_the_evidence_that_is_stored_today_has_the_fields_of_format_1(tmp_path):
    """If this fails, raise the format, and migrate this file's evidence when it is opened."""
    history = shutil.copy(STORED / "1.2.0/spend.db", tmp_path)
    rows = query(history, "SELECT evidence FROM downloads")
    for (evidence,) in rows:
        again = to_plain(from_plain(decompressed(evidence), load_contract()))
        assert decompressed(compressed(again)) == decompressed(evidence)
    assert len(rows) > 5
