"""The bump depends on meaning and not on spelling, and the list of changes is true."""

import copy
import json
import re
from collections import Counter
from random import Random

import jsonschema_rs
import pytest

from benchmarks.diff_cases import cases
from benchmarks.diff_pairs import random_pair
from tests.compatibility.oracle import assert_witnesses_hold
from tests.compatibility.restating import restated
from tests.compatibility.test_soundness import VALUES

STRING, LIST = {"type": "string"}, {"type": "array", "minItems": 1}
FIELDS = ({}, STRING, {"type": ["integer", "null"]}, {"enum": [1, 2]}, LIST)


def event_pair(seed):
    """Two schemas of tagged events, which differ in a field, an event type or what is required."""
    random = Random(seed)

    def payload():
        names = random.sample("abc", random.randint(1, 2))
        return {"properties": {name: random.choice(FIELDS) for name in names}, "required": []}

    def schema(payloads):
        rules = [
            {
                "if": {"required": ["type"], "properties": {"type": {"const": name}}},
                "then": {"properties": {"data": data}},
            }
            for name, data in payloads.items()
        ]
        return {"type": "object", "required": ["type"], "allOf": rules}

    old = {name: payload() for name in "xyz"}
    new = copy.deepcopy(old)
    fields, name = new["x"]["properties"], random.choice("abc")
    random.choice(
        [
            lambda: new.pop("x"),
            lambda: new.update(w=payload()),
            lambda: fields.update({name: random.choice(FIELDS)}),
            lambda: fields.pop(name, None),
            lambda: random.choice((old, new))["x"]["required"].append(name),
        ]
    )()
    return schema(old), schema(new)


def pairs(kind):
    found = {
        "written": ((case.old, case.new) for case in cases()),
        "events": map(event_pair, range(60)),
        "random": map(random_pair, range(300)),
    }[kind]
    # What `unevaluated...` sees depends on the layout, so moving keywords would change its meaning.
    return [pair for pair in found if "unevaluated" not in json.dumps(pair)]


def outcome(compared, old, new):
    writers, readers = (compared(old, new, audience) for audience in ("writers", "readers"))
    assert_borne_out(writers, old, new)
    verdicts = writers.backward, writers.forward, writers.bump, readers.bump
    return verdicts if writers.decided else None


def values_at(value, tokens):
    if not tokens:
        return [value]
    members = dict(enumerate(value)) if isinstance(value, list) else value
    # No schema here names a field with a number, so a number in a pointer means an item.
    if not isinstance(members, dict) or (members is value and tokens[0].isdigit()):
        return []
    found = (each for key, each in members.items() if tokens[0] in ("*", str(key)))
    return [inner for each in found for inner in values_at(each, tokens[1:])]


def claim(change):
    """What a change says of the values at its pointer: a schema for OLD's, and one for NEW's."""

    def typed(words):
        names = words.split(" or ")
        known = {"object", "array", "string", "number", "integer", "boolean", "null"}
        known = {name: {"type": name} for name in known}
        known["non-integer number"] = {"type": "number", "not": {"type": "integer"}}
        known |= {"any": True, "true": {"const": True}, "false": {"const": False}}
        return {"anyOf": [known[name] for name in names]}

    def listed(text):
        return {"enum": json.loads(f"[{text}]")} if change.rule.startswith("enum") else typed(text)

    def quoted(text):
        return {"allOf": json.loads(f"[{text.replace('} and {', '}, {')}]")} if text else True

    message = change.message
    if "..." in message or " more" in message or ", when " in message:
        return True, True
    if change.rule.startswith("required-"):
        needed = {"required": [change.pointer.rpartition("/")[2]]}
        return (True, needed) if change.rule.endswith("added") else (needed, True)
    if found := re.fullmatch("type was (.*), is (.*)", message):
        return typed(found[1]), typed(found[2])
    if found := re.fullmatch("is (now|no longer) limited to (.*)", message):
        return (True, listed(found[2])) if found[1] == "now" else (listed(found[2]), True)
    if found := re.fullmatch(r"(?:lost |gained )?(\{.*?\})(?: became (\{.*\}))?", message):
        was, now = ("", found[1]) if message.startswith("gained") else found.groups()
        return (quoted(was), quoted(now)) if "$ref" not in message else (True, True)
    return {"value-forbidden": (True, False), "value-allowed": (False, True)}.get(
        change.rule, (True, True)
    )


def assert_borne_out(result, old, new):
    """No valid record contradicts a change, and its own record fails what it says is demanded."""
    assert_witnesses_hold(result, old, new)
    shown = [value for change in result.changes for value in change.witness.values()]
    valid = [
        list(filter(jsonschema_rs.validator_for(schema).is_valid, shown + VALUES[:300]))
        for schema in (old, new)
    ]
    for change in result.changes[:20]:
        tokens = [t.replace("~1", "/").replace("~0", "~") for t in change.pointer.split("/")[1:]]
        tokens = tokens[:-1] if change.rule.startswith("required-") else tokens
        demands = [jsonschema_rs.validator_for(each).is_valid for each in claim(change)]
        for demand, records in zip(demands, valid, strict=True) if "*" not in tokens else ():
            assert all(demand(v) for record in records for v in values_at(record, tokens)), change
        if claim(change) != (True, True) and "as written" not in change.message:
            sides = {"forward": demands[0], "backward": demands[1]}
            assert any(
                not sides[direction](value)
                for direction, record in change.witness.items()
                for value in values_at(record, tokens)
            ), change


@pytest.mark.parametrize("kind", ["written", "events", "random"])
def test_restating_either_side_changes_no_verdict(kind, compared):
    tally, wrong = Counter(), []
    for seed, (old, new) in enumerate(pairs(kind)):
        random, expected = Random(seed), outcome(compared, old, new)
        for pair in ((restated(old, random), new), (old, restated(new, random))):
            if expected and (found := outcome(compared, *pair)):
                tally[expected[2]] += 1
                wrong += [(expected, found, old, new, pair)] * (found != expected)
            else:
                tally["undecided"] += 1
    assert wrong == []
    assert min(tally["minor"], tally["major"]) > 5 > tally["undecided"]


def rules(result):
    return {(change.rule, change.pointer) for change in result.changes}


def test_a_field_that_moves_into_a_union_keeps_its_type(compared):
    old = {"properties": {"ids": LIST}, "anyOf": [{"type": "object"}, {"type": "string"}]}
    new = {"anyOf": [STRING, {"type": "object", "properties": {"ids": LIST, "note": STRING}}]}
    result = compared(old, new)
    assert (result.bump, rules(result)) == ("minor", {("field-added", "/note")})


def test_a_field_that_every_branch_requires_is_still_required(compared):
    branches = {"if": {"minProperties": 3}, "then": {"required": ["id", "by"]}}
    result = compared({"required": ["id"]}, branches | {"else": {"required": ["id"]}})
    assert rules(result) == {("required-added", "/by")}


def test_a_map_of_any_value_describes_no_field_however_it_is_written(compared):
    anything = {"anyOf": [STRING, {"not": STRING}]}
    assert (
        compared({"additionalProperties": anything}, {"properties": {"a": STRING}}).bump == "minor"
    )


def test_a_value_that_is_no_longer_listed_is_no_lost_event_type(compared):
    rule = {"if": {"properties": {"cause": {"const": None}}}, "else": {"required": ["error"]}}
    old = rule | {"required": ["cause"], "properties": {"cause": {"enum": [None, "late"]}}}
    assert rules(compared(old, old | {"properties": {"cause": {}}})) == {("enum-widened", "/cause")}


def test_a_change_that_no_record_can_show_says_so(compared):
    [change] = compared(*({"pattern": p} for p in (r"^(a+)b\1$", r"^(aa*)b\1$"))).changes
    assert change.message.endswith("(as written; no record was found to show it)")


def test_a_change_that_no_other_rule_names_is_still_listed(compared):
    result = compared({"type": "boolean"}, {"type": "boolean", "not": {"const": True}})
    assert [change.breaking for change in result.changes] == [True]
