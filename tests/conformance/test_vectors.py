"""Runs the vectors as another implementation would: from the export, by the spec's words."""

import json
from operator import itemgetter

import pytest

from aw_contract import project, validate
from aw_contract.caller import header_value, parse_header
from aw_contract.contract import load_contract, released_versions
from aw_contract.contract.export import holds_under
from aw_contract.contract.resources import CONFORMANCE_CASES
from tests.builders import audit_with_ledger, write
from tests.conformance.suite import describe
from tests.spec_text import requirements

VECTORS = {
    file.stem: json.loads(file.read_bytes()) for file in CONFORMANCE_CASES.glob("vectors/*.json")
}
KEYS = {
    "header": {"agent_name", "header", "fields"},
    "projection": {"record", "event"},
    "attribution": {"files", "requests"},
}


def under_each_release(kind):
    return pytest.mark.parametrize(
        ("vector", "version"),
        [
            pytest.param(vector, version, id=f"{version} {describe(vector)}")
            for version in released_versions()
            for vector in VECTORS[kind]
            if holds_under(load_contract(version), vector)
        ],
    )


@pytest.mark.parametrize("vector", VECTORS["header"], ids=describe)
def test_a_name_gives_its_header_and_the_records_fields(vector):
    assert header_value(vector["agent_name"]) == vector["header"]
    caller = parse_header(vector["header"])
    assert (caller.record_fields() if caller else {}) == vector["fields"]


@under_each_release("projection")
def test_a_record_gives_its_event(vector, version):
    assert project(vector["record"], contract=version) == vector["event"]


def requests_of(vector, version, folder):
    for path, lines in vector["files"].items():
        write(folder / path, lines)
    _, ledger = audit_with_ledger(folder, contract=version)
    rows = [{key: getattr(row, key) for key in vector["requests"][0]} for row in ledger]
    return sorted(rows, key=itemgetter("request_id"))


@under_each_release("attribution")
def test_a_run_gives_each_request_its_caller(vector, version, tmp_path):
    assert requests_of(vector, version, tmp_path) == vector["requests"]
    rules = {finding.rule for finding in validate(tmp_path, contract=version).findings}
    assert not rules & {"line-json", "record-required", "event-envelope", "session-header"}


def test_a_vector_that_ends_is_reversed_by_that_release():
    for vector in (each for each in VECTORS["projection"] if "until" in each):
        assert project(vector["record"], contract=vector["until"]) != vector["event"]


def test_vectors_are_well_formed():
    assert VECTORS.keys() == KEYS.keys()
    ids = {each.id for each in requirements()}
    for kind, vectors in VECTORS.items():
        assert len(set(map(describe, vectors))) == len(vectors)
        for each in vectors:
            assert each.keys() - {"since", "until"} == {"description", "requirement", *KEYS[kind]}
            assert each["requirement"] in ids
    for each in VECTORS["attribution"]:
        for request in each["requests"]:
            assert request.keys() == {"request_id", "phase", "caller", "evidence"}


@pytest.mark.parametrize(("pin", "left_out"), [("1.0", "since"), ("1.1", "until")])
def test_the_export_has_the_vectors_that_hold_under_a_pin(pin, left_out, run_cli, tmp_path):
    listed = run_cli("cases", "--output", tmp_path, "--contract", pin).stdout.splitlines()
    for kind, vectors in VECTORS.items():
        file = tmp_path / "vectors" / f"{kind}.json"
        assert str(file) in listed
        exported = json.loads(file.read_bytes())
        assert exported == [each for each in vectors if holds_under(load_contract(pin), each)]
        assert exported
        assert [each for each in exported if each.get(left_out) == "1.1.0"] == []
