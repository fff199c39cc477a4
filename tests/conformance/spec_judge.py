"""A validator that knows only the spec's text: its pattern, its limits and its tables."""

import json
import re
from functools import cache

from tests.spec_text import SPEC, requirement

LARGEST = 2**53 - 1
SPELLINGS = {
    "token-usage": ("purpose", "agent_name", "caller_source"),
    "session-event": ("purpose", "agentName", "callerSource"),
}
IS_TYPE = {
    "any": lambda value: True,
    "null": lambda value: value is None,
    "string": lambda value: isinstance(value, str),
    "boolean": lambda value: isinstance(value, bool),
    "number": lambda value: type(value) in (int, float),
    "integer": lambda value: (
        type(value) in (int, float) and value % 1 == 0 and abs(value) <= LARGEST
    ),
    "object": lambda value: isinstance(value, dict),
    "array": lambda value: isinstance(value, list),
}
CONSTRAINTS = {
    r"at least (\S+)": (int | float, lambda value, n: value >= float(n)),
    r"more than (\S+)": (int | float, lambda value, n: value > float(n)),
    r"at most (\S+)": (int | float, lambda value, n: value <= float(n)),
    r"length at least (\d+)": (str, lambda value, n: len(value) >= int(n)),
    r"length at most (\d+)": (str, lambda value, n: len(value) <= int(n)),
    r"matches `(.*)`": (str, lambda value, pattern: re.search(pattern, value)),
    r"no `(.*)`": (str, lambda value, pattern: not re.search(pattern, value)),
    r"at most (\d+) items": (list, lambda value, n: len(value) <= int(n)),
    r"no (repeats)": (list, lambda value, _: len(set(map(json.dumps, value))) == len(value)),
}


@cache
def stated(id, pattern):
    return re.search(pattern, " ".join(requirement(id).text.split())).groups()


def accepts_header(value):
    (pattern,) = stated("header-form", r"must match `\^(.*?)\$`")
    (longest,) = stated("header-length", r"at most (\d+) characters")
    return (
        isinstance(value, str) and len(value) <= int(longest) and bool(re.fullmatch(pattern, value))
    )


def accepts_name(name):
    least, most, character = stated(
        "caller-name", r"be (\d+) to (\d+) characters .*? match `(.*?)`"
    )
    return isinstance(name, str) and bool(re.fullmatch(f"{character}{{{least},{most}}}", name))


@cache
def combinations():
    return requirement("caller-combination").table


def accepts_caller(schema, fields):
    keys = SPELLINGS[schema]
    if keys[1] in fields and not accepts_name(fields[keys[1]]):
        return False
    return any(
        all(_fits_cell(cell, fields, key) for cell, key in zip(row, keys, strict=False))
        for row in combinations()
        if row[3] == "both" or schema.startswith(row[3])
    )


def _fits_cell(cell, fields, key):
    if cell == "absent" or key not in fields:
        return cell == "absent" and key not in fields
    value = fields[key]
    if not (isinstance(value, str) and value):
        return False
    if cell == "other":
        return value not in ("agent", "subagent")
    return cell in ("present", "any", f"`{value}`")


def accepts(schema, instance):
    if schema == "token-usage":
        return _fits_object("Fields", instance) and accepts_caller(schema, instance)
    if not _fits_object("event-envelope", instance):
        return False
    kind, data = instance["type"], instance["data"]
    payload = dict(_rows(_sections()["Event payloads"])).get(f"`{kind}`", "object")
    has_caller = kind in ("firewall.token_usage", "usage.report")
    return _fits(payload, data) and (not has_caller or accepts_caller(schema, data))


@cache
def _sections():
    text = "\n".join(
        (SPEC / f"{page}.md").read_text("utf-8") for page in ("record", "session", "payloads")
    )
    parts = re.split(r"^#+ (.*)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


@cache
def _rows(section):
    lines = [line for line in section.splitlines() if line.startswith("|")][2:]
    return [
        [c.strip().replace("\\|", "|") for c in re.split(r"(?<!\\)\|", line)[1:-1]]
        for line in lines
    ]


def _fits_object(name, value):
    if not isinstance(value, dict):
        return False
    section = _sections()[name]
    groups = re.findall(r"\[(\w+)\]", "".join(re.findall(r"the fields of .*", section)))
    return all(_fits_object(group, value) for group in groups) and all(
        _fits(kind, value[field.strip("`")]) if field.strip("`") in value else not required
        for field, kind, required, _ in _rows(section)
    )


def _fits(cell, value):
    if cell.startswith("`"):
        return any(
            value == each and isinstance(value, bool) == isinstance(each, bool)
            for each in map(json.loads, re.findall("`(.*?)`", cell))
        )
    if cell.endswith(" or null"):
        return value is None or _fits(cell.removesuffix(" or null"), value)
    if option := re.fullmatch(r"\((.*)\)(?: or (.*))?", cell):
        return any(_fits(each, value) for each in option.groups() if each)
    if len(options := re.split(r" or (?=\[)", cell)) > 1:
        return any(_fits(option, value) for option in options)
    if link := re.fullmatch(r"\[(\w+)\]\(\S+\)(?: with `(\w+)`)?", cell):
        return _fits_object(link[1], value) and (not link[2] or link[2] in value)
    own, _, each = cell.partition(", each ")
    kinds, *constraints = own.split("; ")
    # What is said of an array as a whole follows what is said of its items.
    constraints += re.findall(r"no repeats|at most \d+ items", each)
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return (
        any(IS_TYPE[kind](value) for kind in kinds.split(" or "))
        and all(_keeps(constraint, value) for constraint in constraints)
        and all(_fits(each or "any", item) for item in items if each)
    )


def _keeps(constraint, value):
    for pattern, (applies_to, holds) in CONSTRAINTS.items():
        if found := re.fullmatch(pattern, constraint):
            return not isinstance(value, applies_to) or holds(value, found[1])
    raise AssertionError(f"the spec states a constraint that this judge cannot read: {constraint}")
