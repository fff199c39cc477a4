"""The kinds of change, and one change at one place in a record."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from aw_contract.compatibility.graph import ANYTHING, Node
from aw_contract.compatibility.report import Bump


class Rule(StrEnum):
    """Users script against these ids. Add to them, and never rename one."""

    SCHEMA_ADDED = "schema-added"
    SCHEMA_REMOVED = "schema-removed"
    FIELD_ADDED = "field-added"
    FIELD_REMOVED = "field-removed"
    EVENT_TYPE_ADDED = "event-type-added"
    EVENT_TYPE_REMOVED = "event-type-removed"
    REQUIRED_ADDED = "required-added"
    REQUIRED_REMOVED = "required-removed"
    DEPENDENCY_ADDED = "dependency-added"
    DEPENDENCY_REMOVED = "dependency-removed"
    VALUE_FORBIDDEN = "value-forbidden"
    VALUE_ALLOWED = "value-allowed"
    OBJECT_CLOSED = "object-closed"
    OBJECT_OPENED = "object-opened"
    TYPE_NARROWED = "type-narrowed"
    TYPE_WIDENED = "type-widened"
    TYPE_CHANGED = "type-changed"
    ENUM_NARROWED = "enum-narrowed"
    ENUM_WIDENED = "enum-widened"
    CONST_CHANGED = "const-changed"
    BOUND_TIGHTENED = "bound-tightened"
    BOUND_LOOSENED = "bound-loosened"
    LENGTH_TIGHTENED = "length-tightened"
    LENGTH_LOOSENED = "length-loosened"
    SIZE_TIGHTENED = "size-tightened"
    SIZE_LOOSENED = "size-loosened"
    MULTIPLE_CHANGED = "multiple-changed"
    PATTERN_CHANGED = "pattern-changed"
    UNIQUENESS_CHANGED = "uniqueness-changed"
    CONTAINS_CHANGED = "contains-changed"
    NEGATION_CHANGED = "negation-changed"
    CONDITION_CHANGED = "condition-changed"
    ALTERNATIVE_ADDED = "alternative-added"
    ALTERNATIVE_REMOVED = "alternative-removed"
    UNION_CHANGED = "union-changed"
    CONSTRAINT_CHANGED = "constraint-changed"
    PROJECTION_CHANGED = "projection-changed"
    FORMAT_CHANGED = "format-changed"
    ANNOTATION_CHANGED = "annotation-changed"


# These count even when both schemas accept the same records. The others are then only layout.
LEAST_BUMP: dict[str, Bump] = {
    Rule.SCHEMA_ADDED: "minor",
    Rule.SCHEMA_REMOVED: "major",
    Rule.FIELD_ADDED: "minor",
    Rule.FIELD_REMOVED: "minor",
    Rule.EVENT_TYPE_ADDED: "minor",
    Rule.EVENT_TYPE_REMOVED: "minor",
    Rule.PROJECTION_CHANGED: "minor",
    Rule.FORMAT_CHANGED: "patch",
    Rule.ANNOTATION_CHANGED: "patch",
}
ANNOTATION_RULES = frozenset(
    {Rule.PROJECTION_CHANGED, Rule.FORMAT_CHANGED, Rule.ANNOTATION_CHANGED}
)


@dataclass(frozen=True)
class Edit:
    """`before` and `after` are the one constraint that changed, from which an example is sought."""

    rule: Rule
    message: str
    before: Node = ANYTHING
    after: Node = ANYTHING
    field: str | None = None
    location: str | None = None


@dataclass(frozen=True)
class Step:
    """The way from a value to a part of it, or to the cases in which a branch applies."""

    # Turns a schema for the part into one for the value: it holds wherever the step leads.
    everywhere: Callable[[Node], Node]
    token: str | None = None
    when: str | None = None
    is_alternative: bool = False
