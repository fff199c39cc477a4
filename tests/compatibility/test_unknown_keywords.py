"""A keyword that validators ignore is named, with the one that was probably meant."""

import pytest

from aw_contract import diff

TYPO = {"type": "number", "mininum": 0}
EVENT = {"required": ["type"], "properties": {"type": {"const": "a.b"}}}


def unknown(old, new):
    [schema] = diff(old, new).schemas
    return [(each.keyword, each.meant, each.source.pointer) for each in schema.unknown_keywords]


@pytest.mark.parametrize(
    ("new", "holder"),
    [
        (TYPO, ""),
        ({"properties": {"a": TYPO}}, "/properties/a"),
        ({"properties": {"a": {"items": {"anyOf": [TYPO]}}}}, "/properties/a/items/anyOf/0"),
        ({"properties": {"a": {"$ref": "#/$defs/A"}}, "$defs": {"A": TYPO}}, "/$defs/A"),
        ({"$defs": {"Unused": TYPO}}, "/$defs/Unused"),
        ({"$ref": "#/x-parts/a", "x-parts": {"a": TYPO}}, "/x-parts/a"),
        ({"if": EVENT, "then": {"properties": {"data": TYPO}}}, "/then/properties/data"),
    ],
)
def test_it_is_found_at_any_depth(new, holder):
    assert unknown({}, new) == [("mininum", "minimum", f"{holder}/mininum")]


@pytest.mark.parametrize(
    ("keyword", "meant"),
    [
        ("tpye", "type"),
        ("requried", "required"),
        ("maxlength", "maxLength"),
        ("ref", "$ref"),
        ("depreciated", "deprecated"),
        ("nullable", None),
        ("dependencies", None),
    ],
)
def test_what_was_meant(keyword, meant):
    assert unknown({}, {keyword: {}}) == [(keyword, meant, f"/{keyword}")]


@pytest.mark.parametrize(
    "new",
    [
        {"x-mininum": TYPO},
        {"properties": {"mininum": {}}, "$defs": {"mininum": {}}, "required": ["mininum"]},
        {"dependentRequired": {"mininum": []}, "patternProperties": {"mininum": {}}},
        {"examples": [TYPO], "default": TYPO, "enum": [TYPO], "const": TYPO},
        {"deprecated": True, "readOnly": True, "$comment": "", "contentMediaType": "text/plain"},
    ],
)
def test_names_values_and_extensions_are_no_unknown_keywords(new):
    assert unknown({}, new) == []


def test_only_what_the_edit_brings_in_is_named():
    old = {"properties": {"a": TYPO}}
    assert unknown(old, old) == []
    assert unknown(old, {"properties": {"a": {"$ref": "#/$defs/A"}}, "$defs": {"A": TYPO}}) == []
    [(_, _, pointer)] = unknown(old, {"properties": {"a": TYPO, "b": TYPO}})
    assert pointer == "/properties/b/mininum"


@pytest.mark.parametrize("output_format", ["text", "markdown", "github"])
@pytest.mark.parametrize("fields", [{}, {"a": {"type": "number"}}], ids=["new", "known"])
def test_each_report_names_it_once(fields, output_format, review):
    pair = {"properties": fields}, {"properties": {"a": TYPO | {"maxmum": 1}}}
    result = review(*pair, "--format", output_format)
    [line] = [line for line in result.stdout.splitlines() if "mininum" in line]
    assert 'did you mean "minimum"?' in line
    assert result.exit_code == 0
