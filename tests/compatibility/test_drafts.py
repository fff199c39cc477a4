"""Each draft's keywords mean what that draft says."""

import pytest

from aw_contract.compatibility.reading.documents import DRAFTS
from tests.compatibility.oracle import assert_witnesses_hold

STRING = {"type": "string"}


def draft(name, **keywords):
    return {"$schema": DRAFTS[name].uri, **keywords}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            draft("draft-07", items={"$ref": "#/definitions/a"}, definitions={"a": STRING}),
            {"items": {"$ref": "#/$defs/b"}, "$defs": {"b": STRING}},
        ),
        (
            draft("draft-07", items=[STRING], additionalItems=False),
            {"prefixItems": [STRING], "items": False},
        ),
        (
            draft("2019-09", items=[STRING], unevaluatedItems=False),
            {"prefixItems": [STRING], "maxItems": 1},
        ),
        (
            draft("draft-07", dependencies={"a": ["b"], "c": {"minProperties": 2}}),
            {"dependentRequired": {"a": ["b"]}, "dependentSchemas": {"c": {"minProperties": 2}}},
        ),
        (draft("draft-04", minimum=0, exclusiveMinimum=True), {"exclusiveMinimum": 0}),
        (
            draft(
                "draft-07", **{"$ref": "#/definitions/a"}, minLength=5, definitions={"a": STRING}
            ),
            STRING,
        ),
        (draft("draft-07", dependentRequired={"a": ["b"]}), True),
        (
            {"$dynamicAnchor": "list", "type": "array", "items": {"$dynamicRef": "#list"}},
            {"type": "array", "items": {"$ref": "#"}},
        ),
        ({"$ref": "#word", "$defs": {"a": {"$anchor": "word", **STRING}}}, STRING),
    ],
)
def test_two_spellings_of_one_meaning(old, new, compared):
    result = compared(old, new)
    assert (result.backward, result.forward) == ("compatible", "compatible")


def test_a_keyword_beside_a_reference_counts_from_2019_on(compared):
    keywords = {"$ref": "#/definitions/a", "minLength": 5, "definitions": {"a": STRING}}
    old, new = draft("draft-07", **keywords), draft("2020-12", **keywords)
    result = compared(old, new)
    assert result.witness == {"backward": "a"}
    assert_witnesses_hold(result, old, new)


def test_draft_4_does_not_call_a_float_an_integer(compared):
    result = compared({"type": "integer"}, draft("draft-04", type="integer"))
    assert repr(result.witness) == "{'backward': 0.0}"


def test_keywords_that_draft_7_ignores_beside_a_reference_are_pointed_out(compared):
    def schema(name, **beside):
        return draft(name, items={"$ref": "#/definitions/a", **beside}, definitions={"a": STRING})

    result = compared(schema("draft-07"), schema("draft-07", minLength=5))
    assert (result.backward, result.forward) == ("compatible", "compatible")
    [note] = result.notes
    assert "beside a $ref are ignored. NEW has minLength at schema#/items" in note
    assert not compared(schema("draft-07", title="A"), schema("2020-12", minLength=5)).notes
