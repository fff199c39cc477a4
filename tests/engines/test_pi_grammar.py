"""The extension's JavaScript agrees with the conformance cases, and so with Python."""

import json
import string

import pytest

from aw_contract.caller import header_value
from aw_contract.contract.resources import CONFORMANCE_CASES
from aw_contract.engines import PI_EXTENSION
from aw_contract.engines.launch import PI_CALLER

pytestmark = pytest.mark.requirement("harness-illegal-name")

CASES = json.loads((CONFORMANCE_CASES / "header.json").read_bytes())


def evaluate(sandbox, expression, values=None, env=None):
    program = (
        f"import * as caller from {json.dumps(PI_EXTENSION.as_uri())};"
        f"const values = {json.dumps(values)};"
        f"console.log(JSON.stringify({expression}));"
    )
    return json.loads(sandbox.run(["node", "--input-type=module", "-e", program], env=env).stdout)


def test_the_javascript_grammar_passes_the_conformance_cases(sandbox):
    verdicts = evaluate(sandbox, "values.map(caller.isHeaderValue)", [c["instance"] for c in CASES])

    assert verdicts == [case["valid"] for case in CASES]
    assert set(verdicts) == {True, False}


def test_javascript_and_python_give_a_name_the_same_value(sandbox):
    names = [*string.printable, "", "main", "a\n", "\u212a", "\ud83d", "n" * 119, "n" * 120]

    assert evaluate(sandbox, "values.map(caller.headerValue)", names) == [*map(header_value, names)]


def test_only_the_main_symbol_means_main(sandbox):
    values = evaluate(sandbox, "[caller.MAIN, undefined, null, 7, ['a']].map(caller.headerValue)")

    assert values == ["main", None, None, None, None]


@pytest.mark.parametrize(
    ("given", "sent"), [("main", "main"), ("subagent/main", "subagent/main"), ("scout", None)]
)
def test_loading_the_extension_takes_the_label_out_of_the_environment(sandbox, given, sent):
    expression = f"[caller.headerValue(caller.PROCESS_AGENT), process.env.{PI_CALLER}]"

    assert evaluate(sandbox, expression, env=sandbox.env | {PI_CALLER: given}) == [sent, None]
