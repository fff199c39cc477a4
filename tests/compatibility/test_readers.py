"""The bump for those who read the records."""

import json

import pytest

from aw_contract import diff
from aw_contract.errors import ContractError

pytestmark = pytest.mark.requirement("version-readers")

NUMBER = {"type": "number"}


def record(*required, closed=False, **fields):
    schema = {"type": "object", "required": list(required), "properties": fields}
    return schema | ({"additionalProperties": False} if closed else {})


def chain(**payloads):
    rules = [
        {"if": record("type", type={"const": name}), "then": {"properties": {"data": data}}}
        for name, data in payloads.items()
    ]
    return record("type") | {"allOf": rules}


def union(*names):
    return {"oneOf": [record("type", type={"const": name}) for name in names]}


COST = record(cost=NUMBER)


@pytest.mark.parametrize(
    ("old", "new", "writers", "readers"),
    [
        (COST, record(price=NUMBER), "minor", "major"),
        (COST, {}, "minor", "major"),
        (record(cost={}), record(), "minor", "major"),
        (record("cost", cost=NUMBER), COST, "minor", "major"),
        (record("cost", cost=NUMBER), record("cost"), "minor", "major"),
        (record(cost=NUMBER, closed=True), record(closed=True), "major", "major"),
        (COST, record(cost=False), "major", "major"),
        ({"enum": [1]}, {"enum": [1, 2]}, "minor", "major"),
        (record(closed=True), record(cost=NUMBER, closed=True), "minor", "major"),
        (chain(a=COST, b=COST), chain(a=COST), "minor", "major"),
        (chain(a=COST, b=record(cost={})), chain(a=COST, b=record()), "minor", "major"),
        (union("a", "b"), union("a"), "major", "major"),
        (chain(a=COST), chain(a=COST, b=COST), "minor", "minor"),
        (record(), COST, "minor", "minor"),
        (COST, record("cost", cost=NUMBER), "major", "minor"),
        (record(unit={"enum": [1, 2]}), record(unit={"enum": [1]}), "major", "minor"),
        (COST, COST | {"title": "Cost"}, "patch", "patch"),
        (COST, {"allOf": [COST]}, "none", "none"),
    ],
)
def test_each_audience_gets_its_own_bump(old, new, writers, readers, compared):
    for audience, bump in (("writers", writers), ("readers", readers)):
        result = compared(old, new, audience)
        assert (result.bump, result.decided) == (bump, True)
        assert any(change.breaking for change in result.changes) == (bump == "major")


def test_the_default_says_when_readers_lose_a_field(write, run_cli):
    files = write("a.json", COST), write("b.json", record(price=NUMBER))
    default, readers = run_cli("diff", *files), run_cli("diff", *files, "--for", "readers")
    assert (default.exit_code, readers.exit_code) == (0, 1)
    assert "Readers lose a field" in default.stdout
    assert "Version bump needed for readers: major" in readers.stdout
    report = json.loads(run_cli("diff", *files, "--for=readers", "--format=json").stdout)
    assert (report["audience"], report["upgrade_first"]) == ("readers", "consumers")
    assert "Readers lose" not in run_cli("diff", write("c.json", record()), files[0]).stdout


def test_a_new_schema_breaks_no_reader_and_a_lost_one_does(write):
    for name in ("old/kept.json", "old/gone.json", "new/kept.json", "new/fresh.json"):
        write(name, NUMBER)
    bumps = {each.name: each.bump for each in diff("old", "new", audience="readers").schemas}
    assert bumps == {"kept": "none", "fresh": "minor", "gone": "major"}


def test_an_unknown_audience_is_refused():
    with pytest.raises(ContractError, match="'writers' or 'readers'"):
        diff({}, {}, audience="reader")
