"""Programs and files of package 1.0.0 keep working.

That package wrote everything in 1.0.0/, from the made-up run in examples/. One path is shortened.
"""

import csv
import importlib
import json
from pathlib import Path

import jsonschema
import pytest

from aw_contract import audit, read_session, validate
from aw_contract.contract import load_contract
from tests.builders import EXAMPLE_RUN, RAW, ROOT, read
from tests.released import surface

STORED = Path(__file__).parent / "1.0.0"
SURFACE = dict(read(STORED / "surface.jsonl"))
PINS = pytest.mark.parametrize("pin", ["1.0.0", "1"])
REVIEW = "examples/review/before.schema.json examples/review/after.schema.json"
REPORTS = {
    "validate": "validate examples/broken.jsonl",
    "audit": "audit examples/run --max-aic 2 --max-unattributed 5 --require-agent reader",
    "logs": "logs examples/run --by model",
    "diff": f"diff {REVIEW}",
    "engines": "engines",
}
# Sentences may be reworded, and a report names the contract that was applied.
FREE_TO_CHANGE = {"message", "contract", "setup", "limits", "python", "main_launch"}


@pytest.mark.parametrize("key", [key for key in SURFACE if ":" in key])
def test_a_name_keeps_its_place_its_attributes_and_its_parameters(key, request):
    module, name = key.split(":")
    if module.endswith("copilot_sdk"):
        request.getfixturevalue("copilot_sdk")
    was, now = SURFACE[key], surface.describe(getattr(importlib.import_module(module), name))
    assert set(was.get("attributes", ())) <= set(now.get("attributes", ()))
    before, after = was.get("parameters", []), now.get("parameters", [])
    assert [each for each in after if each in before] == before
    by_position = [each for each in before if each[1] != "KEYWORD_ONLY"]
    assert after[: len(by_position)] == by_position
    assert [each for each in after if each not in before and each[2] is None] == []


def test_star_imports_give_every_name():
    for module, name in (key.split(":") for key in SURFACE if ":" in key):
        assert module in surface.DOCUMENTED or name in importlib.import_module(module).__all__


def test_every_flag_and_choice_is_still_there():
    now = surface.flags()
    for flag, choices in SURFACE.items():
        if ":" not in flag:
            assert set(choices) <= set(now[flag] or choices), flag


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


@PINS
@pytest.mark.parametrize("name", REPORTS)
def test_a_stored_report_fits_its_schema_and_todays_says_the_same(name, pin, run_cli, monkeypatch):
    monkeypatch.chdir(ROOT)
    stored = json.loads((STORED / f"{name}.json").read_bytes())
    pinned = ("--contract", pin) if name not in ("diff", "engines") else ()
    today = json.loads(run_cli(*REPORTS[name].split(), *pinned, "--format", "json").stdout)
    comparable = without_examples if name == "diff" else dict
    assert holds(comparable(today), comparable(stored))
    for report in (stored, today):
        jsonschema.validate(report, load_contract(pin).bundle(f"{name}-report"))


@PINS
def test_a_stored_session_opens_whole(pin):
    session = STORED / "session.jsonl"
    assert validate(session, contract=pin, strict=True).valid
    assert audit(session, contract=pin).total == audit(EXAMPLE_RUN / RAW).total
    assert [each.model_dump() for each in read_session(session)] == read(session)


@PINS
def test_a_ledger_starts_with_the_columns_and_values_of_a_stored_one(pin, run_cli, tmp_path):
    readers = {
        "ledger.jsonl": lambda file: [list(row.items()) for row in read(file)],
        "ledger.csv": lambda file: list(csv.reader(file.read_text().splitlines())),
    }
    for name, rows_in in readers.items():
        run_cli("audit", EXAMPLE_RUN, "--contract", pin, "--ledger", tmp_path / name)
        stored = rows_in(STORED / name)
        assert [row[: len(stored[0])] for row in rows_in(tmp_path / name)] == stored
