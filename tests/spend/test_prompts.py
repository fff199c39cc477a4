"""Whether a record's input includes the cache, and so how large its prompt was."""

import pytest

from aw_contract import audit, logs, read_ledger
from tests.attribution.engine_events import HAIKU, child_request, init, lifecycle
from tests.builders import MAIN, event, record, write_run

pytestmark = pytest.mark.requirement("prompt-tokens")


def cached(number, given, read, written=0, **fields):
    counts = {"input_tokens": given, "cache_read_tokens": read, "cache_write_tokens": written}
    return record(number, **counts, **fields)


def prompts(folder):
    return [row.prompt_tokens for row in read_ledger(folder)]


@pytest.mark.parametrize(
    ("provider", "prompt"),
    [("anthropic", 1700), ("openai", 1000), ("gemini", 1000), ("copilot", None), (None, None)],
)
def test_the_provider_decides(provider, prompt, tmp_path):
    total = audit(write_run(tmp_path, [cached(1, 1000, 500, 200, provider=provider)])).total
    assert (total.prompt_tokens, total.input_tokens, total.status) == (prompt, 1000, "measured")
    assert total.cache_hit_rate == (prompt and pytest.approx(500 / prompt))


def test_one_record_with_more_cache_than_input_decides_for_its_model_and_endpoint(tmp_path):
    records = [
        cached(1, 1000, 500),
        cached(2, 10, 900),
        cached(3, 1000, 500, model=HAIKU),
        cached(4, 1000, 500, path="/chat/completions"),
        cached(5, 1000, 0, model=HAIKU),
    ]
    assert prompts(write_run(tmp_path, records)) == [1500, 910, None, None, 1000]


def test_one_run_does_not_decide_for_another_and_a_sum_is_whole_or_unknown(tmp_path, run_cli):
    write_run(tmp_path / "a", [cached(1, 10, 90_000)])
    write_run(tmp_path / "b", [cached(2, 1000, 500)])
    report = logs(tmp_path, by="run")
    assert [each.prompt_tokens for each in report.groups] == [90_010, None]
    assert (report.total.prompt_tokens, report.total.cache_hit_rate) == (None, None)
    assert "prompts' sizes are unknown" in run_cli("logs", tmp_path).stdout


@pytest.mark.parametrize(("uncached", "expected"), [(500, [1000, 800]), (1000, [1500, 900])])
def test_the_engines_count_of_one_request_decides_for_the_others(uncached, expected, tmp_path):
    first = cached(1, 1000, 500)
    events = [
        init("pi"),
        lifecycle("started", "scout"),
        child_request("scout", first | {"input_tokens": uncached}),
    ]
    assert prompts(write_run(tmp_path, [first, cached(2, 800, 100)], events)) == expected


@pytest.mark.parametrize(("uncached", "prompt"), [(1200, 1800), (1800, 2400), (1500, None)])
def test_the_engines_totals_decide_only_if_they_are_met_exactly(uncached, prompt, tmp_path):
    usage = {"inputTokens": uncached, "outputTokens": 2, "cacheReadInputTokens": 600}
    events = [init("pi"), event("session.result", {"usage": usage})]
    run = write_run(tmp_path, [cached(1, 1000, 500) | MAIN, cached(2, 800, 100) | MAIN], events)
    assert audit(run).total.prompt_tokens == prompt


def test_labels_that_are_left_out_still_decide_the_prompts(corpus):
    run = corpus / "pi-claude-two-subagents"
    assert audit(run, declared_only=True).total == audit(run).total
    assert audit(run).total.prompt_tokens == 150_121


def test_a_missing_count_leaves_the_prompt_unknown(tmp_path):
    raw = cached(1, 10, 500, provider="anthropic")
    del raw["cache_write_tokens"]
    assert prompts(write_run(tmp_path, [raw])) == [None]


def test_tables_show_the_prompt_and_the_part_that_was_cached(tmp_path, run_cli):
    write_run(tmp_path, [cached(1, 4, 9000, 996, provider="anthropic") | MAIN])
    for command in ("audit", "logs"):
        text = run_cli(command, tmp_path).stdout
        assert "Input" not in text
        assert [line.split()[2:4] for line in text.splitlines() if line.startswith("total")] == [
            ["10,000", "90%"]
        ]
