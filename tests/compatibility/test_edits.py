"""One edit is one change, and the change says where the edit is written."""

import json

import pytest

STRING, COUNT = {"type": "string"}, {"$ref": "#/$defs/Count"}
WHEN_X = {"required": ["kind"], "properties": {"kind": {"const": "x"}}}
BASE = {
    "type": "object",
    "required": ["kind", "tokens"],
    "properties": {
        "kind": {"enum": ["x", "y"]},
        "tokens": COUNT,
        "name": STRING,
        "purpose": {"type": "string", "enum": ["a", "b"]},
        "unit": {"type": "string", "const": "aic"},
        "note": STRING,
        "map": {"type": "object", "additionalProperties": STRING},
        "mode": {"oneOf": [{"const": "on"}, {"const": "off"}]},
    },
    "allOf": [
        {"dependentRequired": {"name": ["purpose"]}},
        {"if": WHEN_X, "then": {"required": ["unit"], "properties": {"note": {"maxLength": 3}}}},
        {"required": ["map"]},
    ],
    "dependentSchemas": {"mode": {"required": ["note"]}},
    "$defs": {"Count": {"type": "integer", "maximum": 9}},
}
GONE = object()


def edited(schema, pointer, value):
    schema = holder = json.loads(json.dumps(schema))
    *way, last = (int(step) if step.isdigit() else step for step in pointer.split("/")[1:])
    for step in way:
        holder = holder[step]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return schema


@pytest.mark.parametrize(
    ("pointer", "value", "rule", "source"),
    [
        ("/required", ["kind"], "required-removed", "/required"),
        ("/required", ["kind", "tokens", "name"], "required-added", "/required/2"),
        ("/required", ["kind", "tokens", "purpose"], "required-added", "/required/2"),
        ("/required", ["kind", "tokens", "mode"], "required-added", "/required/2"),
        ("/allOf/2/required", [], "required-removed", "/allOf/2/required"),
        ("/allOf/1/then/required", ["unit", "name"], "required-added", "/allOf/1/then/required/1"),
        (
            "/allOf/0/dependentRequired/name",
            ["purpose", "note"],
            "dependency-added",
            "/allOf/0/dependentRequired/name/1",
        ),
        ("/properties/kind/enum", ["y"], "enum-narrowed", "/properties/kind/enum"),
        ("/properties/kind/enum", ["x", "y", "z"], "enum-widened", "/properties/kind/enum/2"),
        ("/properties/purpose/enum", GONE, "enum-widened", "/properties/purpose"),
        ("/properties/unit/const", "usd", "const-changed", "/properties/unit/const"),
        ("/properties/note/type", "number", "type-changed", "/properties/note/type"),
        ("/properties/note/type", ["string", "null"], "type-widened", "/properties/note/type"),
        ("/properties/name", GONE, "field-removed", "/properties"),
        ("/properties/fresh", COUNT, "field-added", "/properties/fresh"),
        ("/additionalProperties", False, "object-closed", "/additionalProperties"),
        (
            "/properties/map/additionalProperties",
            False,
            "object-closed",
            "/properties/map/additionalProperties",
        ),
        ("/$defs/Count/maximum", 8, "bound-tightened", "/$defs/Count/maximum"),
        ("/$defs/Count/maximum", GONE, "bound-loosened", "/$defs/Count"),
        ("/properties/tokens/maximum", 8, "bound-tightened", "/properties/tokens/maximum"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_edit_is_one_change(pointer, value, rule, source, compared):
    result = compared(BASE, edited(BASE, pointer, value))
    assert [(each.rule, each.source.pointer) for each in result.changes] == [(rule, source)]


@pytest.mark.parametrize(
    ("keyword", "member", "inside"),
    [
        ("oneOf", lambda tag: tag, ""),
        ("allOf", lambda tag: {"if": tag, "then": {"required": ["data"]}}, "/then"),
    ],
)
def test_each_new_event_type_is_found_at_its_branch(keyword, member, inside, compared):
    tags = [{"required": ["type"], "properties": {"type": {"const": name}}} for name in "abcd"]
    old, new = ({"type": "object", keyword: [*map(member, tags[:n])]} for n in (2, 4))
    assert [(each.rule, each.source.pointer) for each in compared(old, new).changes] == [
        ("event-type-added", f"/{keyword}/{index}{inside}") for index in (2, 3)
    ]


def test_the_dependencies_of_draft_7_are_not_blamed_either(compared):
    rest = {"$schema": "http://json-schema.org/draft-07/schema#", "dependencies": {"a": ["b"]}}
    [change] = compared(rest | {"required": ["a", "c"]}, rest | {"required": ["c"]}).changes
    assert (change.rule, change.pointer) == ("required-removed", "/a")


def test_a_field_that_a_new_alternative_frees_is_no_longer_required(compared):
    members = [{"required": ["id", "a"]}, {"required": ["id", "b"]}]
    result = compared({"anyOf": members}, {"anyOf": [*members, {"minProperties": 9}]})
    assert ("required-removed", "/id") in [(each.rule, each.pointer) for each in result.changes]


def test_a_type_that_a_branch_repeats_changes_once(compared):
    old = BASE | {"if": {"minProperties": 9}, "then": {"properties": {"name": STRING}}}
    [change] = compared(old, edited(old, "/properties/name/type", ["string", "null"])).changes
    assert (change.rule, change.pointer) == ("type-widened", "/name")


def test_a_field_whose_constraints_clash_is_not_called_undescribed(compared):
    [change] = compared(BASE, edited(BASE, "/properties/unit/type", "number")).changes
    assert (change.message, change.breaking) == ("now accepts no value", True)


def test_another_reference_is_one_line_at_the_reference(review):
    old = edited(BASE, "/$defs/Amount", {"type": "number", "minimum": 1})
    new = edited(old, "/properties/tokens/$ref", "#/$defs/Amount")
    [line] = [line for line in review(old, new).stdout.splitlines() if "/tokens" in line]
    assert "bound-tightened, type-widened, bound-loosened (breaking)" in line
    changes = json.loads(review(old, new, "--format=json").stdout)["schemas"][0]["changes"]
    assert {each["source"]["pointer"] for each in changes} == {"/properties/tokens/$ref"}


@pytest.mark.parametrize(
    ("holder", "subject"),
    [
        ("", ""),
        ("/properties/name", ""),
        ("/properties/tokens", ""),
        ("/$defs/Count", ""),
        ("/properties/mode/oneOf/0", 'the value "on" '),
    ],
)
def test_a_deprecation_says_which_way_it_goes(holder, subject, compared):
    deprecated = edited(BASE, f"{holder}/deprecated", True)
    for plain in (BASE, edited(BASE, f"{holder}/deprecated", False)):
        for pair, state in (((plain, deprecated), "now"), ((deprecated, plain), "no longer")):
            result = compared(*pair)
            assert [each.message for each in result.changes] == [f"{subject}is {state} deprecated"]
            assert result.bump == "patch"


def test_a_field_that_was_deprecated_through_a_reference_is_not_deprecated_again(compared):
    old = edited(BASE, "/$defs/Count/deprecated", True)
    result = compared(old, edited(old, "/properties/tokens/deprecated", True))
    assert [each.message for each in result.changes if "now" in each.message] == []


@pytest.mark.parametrize("field", [{"type": "integer", "deprecated": True}, COUNT])
def test_a_new_or_removed_field_says_that_it_is_deprecated(field, compared):
    without = {"$defs": {"Count": {"type": "integer", "deprecated": True}}}
    having = without | {"properties": {"a": field}}
    [added], [removed] = compared(without, having).changes, compared(having, without).changes
    assert added.message == "new optional field: integer, already deprecated"
    assert removed.message == "is no longer described; it was deprecated"


def test_a_removed_event_type_says_that_it_was_deprecated(compared):
    def events(*names):
        then = {"properties": {"data": {"type": "object", "deprecated": True}}}
        tests = ({"required": ["type"], "properties": {"type": {"const": n}}} for n in names)
        return {"allOf": [{"if": test, "then": then} for test in tests]}

    [change] = compared(events("a", "b"), events("a")).changes
    assert change.message == '"b" is no longer described; it was deprecated'
