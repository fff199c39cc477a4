"""`--draft`, and the seeded property that holds `drift` to what was planted."""

import json
import random
import shutil
from collections import defaultdict

import jsonschema_rs
import pytest

from aw_contract import diff, drift
from aw_contract.contract import NEWEST, load_contract
from aw_contract.contract.fields import payloads, properties, resolve
from aw_contract.contract.pointers import pointer_to
from tests.builders import ROOT, SESSION, event, read, record, write
from tests.drift.lines import by_awf, job

pytestmark = pytest.mark.requirement("drift-draft")

BUNDLES = {name: NEWEST.bundle(name) for name in ("token-usage", "session-event")}
FILES = {"token-usage": "usage/agent/token_usage.jsonl", "session-event": SESSION}
VALUES = {
    "string": "text",
    "integer": 3,
    "number": 0.5,
    "boolean": True,
    "null": None,
    "array": [{"inside": 1}],
    "object": {"inside": 1},
}
NAMES = ("zone", "a/b~c", "naïve name", "$ref", "properties", "*")


def schema_of(folder, name):
    return json.loads((folder / f"{name}.schema.json").read_bytes())


def assert_accepted(draft, tree):
    for name in BUNDLES:
        validator = jsonschema_rs.validator_for(schema_of(draft, name))
        pattern = "token?usage.jsonl" if name == "token-usage" else "aw_session.jsonl"
        for file in tree.rglob(pattern):
            for line in read(file):
                validator.validate(line)


def places_in(value, node, bundle, path):
    """Each described object with None, and each holder of an open list with that field's name."""
    target = resolve(node, bundle)
    if isinstance(value, list):
        for item in value:
            yield from places_in(item, target.get("items", {}), bundle, (*path, "*"))
    elif isinstance(value, dict) and "additionalProperties" in target:
        for item in value.values():
            yield from places_in(item, target["additionalProperties"], bundle, (*path, "*"))
    elif isinstance(value, dict) and (fields := properties(node, bundle)):
        yield value, path, None
        for name in sorted(fields.keys() & value.keys()):
            if "examples" in fields[name] and name != "purpose":
                yield value, path, name
            yield from places_in(value[name], fields[name], bundle, (*path, name))


def plant(rng, schema, line):
    """Changes the line. Gives the change's identity, and its JSON type."""
    bundle, kind = BUNDLES[schema], line.get("type")
    if kind not in (None, "session.format", "workflow.info") and rng.random() < 0.2:
        line["type"] = rng.choice(["planted.one", "session.planted", f"{kind}_v2"])
        return ("event-type-new", schema, line["type"], "/type", None), "string"
    places = [(None, *each) for each in places_in(line, bundle, bundle, ())]
    if kind:
        payload = payloads(bundle)[kind]
        places += [(kind, *each) for each in places_in(line["data"], payload, bundle, ("data",))]
    listed = [each for each in places if each[-1]]
    event_type, holder, path, name = rng.choice(listed if listed and rng.random() < 0.3 else places)
    if name:
        holder[name] = rng.choice(["planted", "Planted-2"])
        return ("value-new", schema, event_type, pointer_to([*path, name]), holder[name]), "string"
    name, json_type = rng.choice(NAMES), rng.choice(sorted(VALUES))
    holder[name] = VALUES[json_type]
    return ("field-new", schema, event_type, pointer_to([*path, name]), None), json_type


def planted_runs(seed, tree):
    """Writes three runs. Gives each change's types, lines and runs."""
    rng, sightings = random.Random(seed), defaultdict(list)
    for number in range(3):
        for schema, file in FILES.items():
            text = (ROOT / "examples/default-run" / file).read_text("utf-8")
            text = text.replace("2001", f"200{number + 2}").replace('_id":"', f'_id":"{number}')
            lines = [json.loads(each) for each in text.splitlines()]
            for line in rng.sample(lines, rng.randrange(len(lines) // 3)):
                change, json_type = plant(rng, schema, line)
                sightings[change].append((json_type, number))
            write(tree / f"run-200{number + 2}" / file, lines)
    return {
        change: (sorted({kind for kind, _ in seen}), len(seen), len({run for _, run in seen}))
        for change, seen in sightings.items()
    }


@pytest.mark.parametrize("seed", range(40))
def test_drift_reports_exactly_what_was_planted_and_the_draft_accepts_it(seed, tmp_path):
    planted = planted_runs(seed, tmp_path / "runs")
    report = drift(tmp_path / "runs", draft=tmp_path / "draft")
    found = {
        (e.kind, e.schema, e.event_type, e.pointer, e.value): (list(e.types), e.lines, e.runs)
        for e in report.changes
    }
    assert found == planted
    assert_accepted(tmp_path / "draft", tmp_path / "runs")


def test_diff_calls_a_draft_minor(tmp_path):
    planted = planted_runs(0, tmp_path / "runs")
    assert {kind for kind, *_ in planted} == {"event-type-new", "value-new", "field-new"}
    drift(tmp_path / "runs", draft=tmp_path / "draft")
    report = diff(NEWEST.version, tmp_path / "draft", time_limit=600)
    assert (report.bump, report.decided) == ("minor", True)


def test_a_new_type_alone_is_minor_and_taking_it_away_is_a_loss(new_run, tmp_path):
    drift(new_run(events=[event("made.up")]), draft=tmp_path / "draft")
    sides = NEWEST.version, tmp_path / "draft"
    for (old, new), rule in {sides: "event-type-added", sides[::-1]: "event-type-removed"}.items():
        (schema,) = diff(old, new, schema="session-event", time_limit=600).schemas
        assert (schema.bump, [change.rule for change in schema.changes]) == ("minor", [rule])


def test_with_no_drift_the_draft_is_the_exported_contract(run_cli, tmp_path):
    run_cli("schema", "--output", tmp_path / "exported")
    assert run_cli("drift", ROOT / "examples/run", "--draft", tmp_path / "draft").exit_code == 0
    exported, draft = (
        {file.name: file.read_bytes() for file in (tmp_path / folder).iterdir()}
        for folder in ("exported", "draft")
    )
    assert draft == exported
    assert len(draft) == len(NEWEST.names) + 1


def test_a_new_field_is_optional_and_has_the_types_that_were_seen(new_run, tmp_path):
    run = new_run([record(1, a=1, b=1, c="x", d=None), record(2, a=2.0, b=1.5, c=None)])
    drift(run, draft=tmp_path / "draft")
    drafted = schema_of(tmp_path / "draft", "token-usage")
    assert drafted["required"] == BUNDLES["token-usage"]["required"]
    described = {"description": "Not yet described."}
    assert {name: drafted["properties"][name] for name in "abcd"} == {
        "a": described | {"type": "integer"},
        "b": described | {"type": "number"},
        "c": described | {"anyOf": [{"type": "null"}, {"type": "string"}]},
        "d": described,
    }


def test_a_new_type_and_a_new_value_are_described(new_run, tmp_path):
    drift(new_run(events=[event("made.up", {"a": 1}), job("timed_out")]), draft=tmp_path / "draft")
    drafted = schema_of(tmp_path / "draft", "session-event")
    assert payloads(drafted).keys() - payloads(BUNDLES["session-event"]).keys() == {"made.up"}
    assert "timed_out" in drafted["$defs"]["JobResultPayload"]["properties"]["result"]["examples"]


def test_a_shared_definition_fits_each_event_that_uses_it(new_run, tmp_path):
    events = [
        event("user.message", {"reason": 1, "zone": 1}),
        event("assistant.message", {"zone": "a"}),
        event("assistant.refusal", {"reason": "refusal", "zone": [1]}),
    ]
    drift(run := new_run(events=events), draft=tmp_path / "draft")
    assert_accepted(tmp_path / "draft", run)


def test_the_draft_accepts_what_the_contract_rejected_for_its_drift(new_run, tmp_path):
    new_run([by_awf("v0.29.12", 1)], [job()], gh_aw="v1.0.0")
    steering = {"type": "two words", "threshold": 85}
    newer = by_awf("v0.30.0", 2, ["streaming"], steering=steering, event="usage")
    new_run([newer], [job("timed_out")], gh_aw="v1.1.0")
    drift(tmp_path, contract="1.0", draft=tmp_path / "draft")
    assert_accepted(tmp_path / "draft", tmp_path)
    assert "two words" not in (tmp_path / "draft/token-usage.schema.json").read_text()
    assert diff("1.0", tmp_path / "draft", time_limit=600).bump == "minor"
    assert "streaming" in load_contract("1.0").bundle("token-usage")["required"]


def test_a_new_value_of_a_closed_set_lifts_only_the_rules_on_that_field(new_run, tmp_path):
    delivery = {"type": "timeout", "trigger": "idle", "threshold": None}
    delivery |= {"conversation": None, "first": True}
    hooked = record(2, purpose="agent", caller_source="hook")
    run = new_run([record(1, steering_delivery=delivery), hooked])
    drift(run, draft=tmp_path / "draft")
    assert_accepted(tmp_path / "draft", run)
    drafted = schema_of(tmp_path / "draft", "token-usage")
    assert not jsonschema_rs.is_valid(drafted, hooked | {"agent_name": "a"})


def test_a_draft_replaces_a_draft_but_no_schema_that_somebody_wrote(run_cli, tmp_path):
    for _ in range(2):
        assert run_cli("drift", ROOT / "examples/run", "--draft", tmp_path / "draft").exit_code == 0
    own = shutil.copytree(ROOT / "schemas", tmp_path / "schemas")
    result = run_cli("drift", ROOT / "examples/run", "--draft", own)
    assert (result.exit_code, "its own folder" in result.stderr) == (2, True)
    assert all(
        e.read_bytes() == (ROOT / "schemas" / e.name).read_bytes() for e in own.glob("*.json")
    )


def test_a_name_that_a_schema_cannot_hold_is_left_out(new_run, tmp_path):
    run = new_run([record(**{"\ud83d": 1, "x" * 500: 1})], [event("made.\ud83d")])
    assert len(drift(run, draft=tmp_path / "draft").changes) == 3
    assert {name: schema_of(tmp_path / "draft", name) for name in BUNDLES} == BUNDLES
