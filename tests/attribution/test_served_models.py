import pytest

from aw_contract import audit
from tests.attribution.engine_events import HAIKU, lifecycle
from tests.builders import (
    CLASSIFIER,
    MAIN,
    RAW,
    record,
    rules_in,
    subagent,
    usage_event,
    write,
    write_run,
)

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


def fell_back(number=1, asked="claude-haiku-4.5", **fields):
    return (
        record(number, model="claude-opus-4.7", model_fallback={"requested_model": asked}) | fields
    )


@pytest.mark.parametrize(
    ("label", "place", "who"),
    [
        (MAIN, RAW, "main"),
        (subagent("a"), RAW, "subagent/a"),
        (CLASSIFIER, RAW, "awf/routing_classification"),
        ({}, RAW, "an unattributed request"),
        ({}, f"detection/{RAW}", "the detection phase"),
    ],
)
def test_a_fallback_is_reported_once_for_any_caller_or_none(label, place, who, tmp_path):
    write(tmp_path / place, [fell_back(1) | label, fell_back(2) | label])
    messages = [each.message for each in audit(tmp_path).findings if each.rule == "model-served"]
    assert messages == [f"{who} asked for claude-haiku-4.5, but was served claude-opus-4.7"]


def test_a_fallback_that_only_the_session_has_is_reported(tmp_path):
    copy = usage_event(record() | MAIN, model_fallback={"requested_model": "claude-haiku-4.5"})
    assert rules_in(audit(write_run(tmp_path, events=[copy]))) == ["model-served"]


@pytest.mark.parametrize("fallback", [{"requested_model": "claude-opus-4-7"}, {}, "text"])
def test_a_fallback_to_the_same_model_or_from_none_is_not_reported(fallback, tmp_path):
    assert rules_in(audit(write_run(tmp_path, [fell_back(model_fallback=fallback) | MAIN]))) == []
