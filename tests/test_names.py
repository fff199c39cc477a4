"""One name has one meaning."""

import ast
from collections import Counter

import pytest

from aw_contract import audit, caller, diff, models
from aw_contract.errors import InvalidOption
from tests.builders import EXAMPLE_RUN, ROOT

SOURCE = ROOT / "src" / "aw_contract"


def test_a_public_class_is_defined_once():
    classes = Counter(
        node.name
        for file in SOURCE.rglob("*.py")
        for node in ast.parse(file.read_bytes()).body
        if isinstance(node, ast.ClassDef)
    )
    assert [classes[name] for name in ("Caller", "Comparison", "InvalidOption")] == [1, 1, 1]


def test_a_header_and_a_model_give_the_same_caller():
    assert caller.Caller is models.Caller
    assert caller.parse_header("subagent/reader") == models.Caller("subagent", "reader")


@pytest.mark.parametrize(
    ("call", "option"),
    [
        (lambda: audit(EXAMPLE_RUN, top=-1), "top"),
        (lambda: diff("1.0", "1.1", audience="nobody"), "audience"),
        (lambda: diff("1.0", "1.1", time_limit=-1), "time_limit"),
        (lambda: diff("1.0", ROOT / "examples/review/after.schema.json"), "schema"),
    ],
)
def test_one_exception_covers_every_functions_options(call, option):
    with pytest.raises(InvalidOption) as raised:
        call()
    assert raised.value.option == option
