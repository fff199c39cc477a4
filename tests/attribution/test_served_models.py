import pytest

from aw_contract import audit
from tests.attribution.engine_events import HAIKU, lifecycle
from tests.builders import record, rules_in, subagent, write, write_run

pytestmark = pytest.mark.requirement("model-served")
SMALL = {"name": "a", "model": "small", "patterns": ["copilot/*haiku*"]}


@pytest.mark.parametrize(
    ("asked", "declared", "served", "is_reported"),
    [
        ([{"model": "claude-haiku-4.5"}], None, "claude-opus-5", True),
        ([{"model": "copilot/claude-haiku-4.5"}], None, HAIKU, False),
        (
            [{"model": "claude-haiku-4.5", "resolvedModel": "claude-opus-5"}],
            None,
            "claude-opus-5",
            True,
        ),
        ([{"model": "claude-haiku-4.5"}, {"model": "claude-opus-5"}], None, "claude-opus-5", False),
        ([{"model": "claude-haiku-4.5"}], None, "copilot", False),
        ([{"model": "small"}], None, "claude-opus-5", False),
        ([{"model": "small"}], SMALL, HAIKU, False),
        ([{"model": "small"}], SMALL, "claude-opus-5", True),
        ([{"model": "small"}], SMALL | {"patterns": ["mini"]}, "gpt-5.4-mini", False),
        (
            [{"model": "small", "resolvedModel": "gpt-5.4-mini"}],
            None,
            "gpt-5.4-mini-2026-03-17",
            False,
        ),
        ([{"model": "small", "resolvedModel": "gpt-5.4-mini"}], None, "gpt-5.4", True),
        ([{"model": "haiku"}], None, HAIKU, False),
        ([{"model": "haiku"}], None, "claude-opus-5", True),
        ([], SMALL, "claude-opus-5", True),
        ([], None, "claude-opus-5", False),
    ],
)
def test_a_subagent_that_was_served_another_model(asked, declared, served, is_reported, tmp_path):
    events = [lifecycle("started", "a", f"id-{n}", **data) for n, data in enumerate(asked)]
    write_run(tmp_path, [record(model=served) | subagent("a")], events)
    write(tmp_path / "aw_info.json", [{"sub_agent_models": [declared]}])
    assert rules_in(audit(tmp_path)) == ["model-served"] * is_reported
    assert rules_in(audit(tmp_path, contract="1.0")) == []
