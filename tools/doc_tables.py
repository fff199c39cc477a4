"""Generates the tables between `<!-- generated: NAME -->` and `<!-- end -->` in Markdown."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Sequence

from aw_contract.cli.output import markdown_row
from aw_contract.contract import Contract
from aw_contract.contract.bundling import DEFINITION, Schema
from aw_contract.contract.fields import groups, payloads, resolve
from aw_contract.contract.resources import SPEC
from aw_contract.contract.rules import RULES
from aw_contract.contract.spellings import projection_of
from aw_contract.history.schema import SCHEMA

_BLOCK = re.compile(r"(<!-- generated: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
_LARGEST = 2**53 - 1


def with_tables(page: str, contract: Contract) -> str:
    """`page` with each generated block written afresh."""
    return _BLOCK.sub(lambda m: m[1] + "\n".join(_block(m[2], contract)) + "\n" + m[3], page)


def _block(name: str, contract: Contract) -> Iterable[str]:
    record, session = contract.bundle("token-usage"), contract.bundle("session-event")
    match name:
        case "record":
            return [*_fields(record, record), *_definitions(record)]
        case "envelope":
            # Its objects are described on the page of payloads.
            return [line.replace("](#", "](payloads.md#") for line in _fields(session, session)]
        case "payloads":
            types = [(f"`{kind}`", _link(each)) for kind, each in payloads(session).items()]
            return [*_table(("Type", "Payload"), types), *_definitions(session)]
        case "projection":
            rules = projection_of(contract)
            sources = {**rules.fields, **{f"usage.{k}": v for k, v in rules.counts.items()}}
            rows = [(f"`{k}`", ", ".join(f"`{key}`" for key in v)) for k, v in sources.items()]
            return _table(("Field", "Taken from the first present of"), rows)
        case "history":
            return ["```sql", SCHEMA.strip(), "```"]
        case "rules":
            return _table(("Rule", "Severity", "Since", "Holds when"), _rule_rows())
    raise SystemExit(f"there is no generated block named {name}")


def _rule_rows() -> Iterator[Sequence[str]]:
    pages = {page.name: page.read_text(encoding="utf-8") for page in sorted(SPEC.glob("*.md"))}
    for rule in RULES.values():
        page = next(name for name, text in pages.items() if f"\n### {rule.id}\n" in text)
        yield f"[`{rule.id}`](../spec/{page}#{rule.id})", rule.severity, rule.since, rule.summary


def _definitions(bundle: Schema) -> Iterator[str]:
    for name, definition in bundle["$defs"].items():
        if definition.get("type") == "object":
            links = " and ".join(map(_link, groups(definition, bundle)))
            also = f" It also has the fields of {links}." if links else ""
            yield from ("", f"#### {name}", "", _cell(definition["description"]) + also)
            if "properties" in definition:
                yield from ("", *_fields(definition, bundle))


def _fields(node: Schema, bundle: Schema) -> list[str]:
    rows = [
        (
            f"`{name}`",
            _type(field, bundle),
            "yes" if name in node.get("required", ()) else "",
            meaning(field),
        )
        for name, field in node["properties"].items()
    ]
    return _table(("Field", "Type", "Required", "Meaning"), rows)


def meaning(field: Schema) -> str:
    """A field's description, with the known values of an open list and whether it is retired."""
    sentences = [field["description"]]
    if known := ", ".join(f"`{value}`" for value in field.get("examples", ())):
        sentences.append(f"Known values: {known}.")
    if field.get("deprecated"):
        sentences.append("Deprecated.")
    return " ".join(sentences)


def _type(node: Schema, bundle: Schema) -> str:
    if "anyOf" in node:
        options = (_type(option, bundle) for option in node["anyOf"])
        return " or ".join(f"({each})" if ";" in each else each for each in options)
    if "$ref" in node:
        target = resolve(node, bundle)
        if target.get("type") == "object":
            return _link(node) + "".join(f" with `{name}`" for name in node.get("required", ()))
        node = target | node
    if "enum" in node or "const" in node:
        values = node.get("enum") or [node["const"]]
        return ", ".join(f"`{json.dumps(value)}`" for value in values)
    kinds = node.get("type", "any")
    text = kinds if isinstance(kinds, str) else " or ".join(kinds)
    if inner := node.get("items") or node.get("additionalProperties"):
        text += f", each {_type(inner, bundle)}"
    return "; ".join([text, *_constraints(node)])


def _constraints(node: Schema) -> Iterator[str]:
    for keyword, words in {
        "minimum": "at least {}",
        "exclusiveMinimum": "more than {}",
        "maximum": "at most {}",
        "minLength": "length at least {}",
        "maxLength": "length at most {}",
        "maxItems": "at most {} items",
        "uniqueItems": "no repeats",
        "pattern": "matches `{}`",
    }.items():
        if keyword in node and node[keyword] not in (_LARGEST, -_LARGEST):
            yield words.format(node[keyword])
    if "not" in node:
        yield f"no `{node['not']['pattern']}`"


def _link(reference: Schema) -> str:
    name = reference["$ref"].removeprefix(DEFINITION)
    return f"[{name}](#{name.lower()})"


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    lines = [headings, ["---"] * len(headings), *rows]
    return [markdown_row(*map(_cell, line)) for line in lines]


def _cell(text: str) -> str:
    return text.replace("|", "\\|")
