"""Each rule of the resolver at its edges."""

import pytest

from aw_contract import audit
from aw_contract.artifacts import find_runs
from aw_contract.attribution.lineage import ways_to_chain
from aw_contract.contract import NEWEST
from aw_contract.evidence.gathering import gather
from tests.attribution import engine_files as files
from tests.attribution.engine_events import child_request, init, lifecycle
from tests.attribution.engine_files import Asked, labels
from tests.attribution.test_doubts import (
    CHILD,
    FIRST,
    LAST,
    LIKE_FIRST,
    callers_on_models,
    with_lost_answer,
)
from tests.attribution.test_methods import NOBODY, RUN, TRUTH, with_log
from tests.attribution.test_splits import LONG, conversations
from tests.builders import (
    MAIN,
    SESSION,
    at,
    audit_with_ledger,
    record,
    rules_in,
    subagent,
    usage_event,
    write_run,
)

pytestmark = pytest.mark.requirement("attribution-precedence")


def callers_of(folder, records, events):
    return [row.caller for row in audit_with_ledger(write_run(folder, records, events))[1]]


def test_a_later_fact_brings_back_no_candidate(tmp_path):
    events = [
        init("copilot"),
        files.usage_record(FIRST),
        usage_event(files.record_of(FIRST), purpose="subagent"),
    ]
    report, (row,) = audit_with_ledger(write_run(tmp_path, None, events))
    (finding,) = report.findings
    assert (row.caller, finding.rule) == (NOBODY, "label-conflict")
    assert finding.message == "the engine's evidence names two callers for this request"


def test_a_fact_that_removes_nothing_is_not_the_evidence(tmp_path):
    events = [*files.started(RUN), *map(files.usage_record, RUN)]
    assert labels(with_log(tmp_path, RUN), RUN, events)[1:] == (TRUTH, {"request-id"})


def test_a_declared_request_keeps_its_place_among_equal_ones(tmp_path):
    """The engine reports the declared request as another's, so it accounts for neither."""
    twins = [CHILD, CHILD._replace(number=3, agent="b")]
    records = [files.record_of(CHILD) | subagent("z"), files.record_of(twins[1])]
    events = [init("pi"), *map(files.pi_request, twins)]
    assert callers_of(tmp_path, records, events) == ["subagent/z", NOBODY]


def test_an_agent_with_no_name_in_one_fact_gets_its_name_from_another(tmp_path):
    nameless = files.usage_record(CHILD._replace(agent="main"), initiator="sub-agent")
    report, callers, _ = labels(tmp_path, [CHILD], [nameless])
    assert callers == [NOBODY]
    assert report.unattributed_reasons[0].startswith("the engine gives no name for the agent")
    assert labels(tmp_path, [CHILD], [nameless, files.agent_metrics([CHILD])])[1] == ["subagent/a"]


def test_reports_that_differ_only_in_their_models_spelling_claim_one_record(tmp_path):
    other = files.usage_record(LIKE_FIRST, model="small")
    events = [*files.started(RUN), files.usage_record(FIRST), other]
    assert labels(tmp_path, [FIRST], events)[1] == [NOBODY]


def test_a_record_that_two_different_matches_claim_is_nobodys(tmp_path):
    models = {FIRST: files.MODEL, LIKE_FIRST: "gpt-5.4"}
    events = [
        *files.started(RUN),
        files.usage_record(FIRST),
        files.usage_record(LIKE_FIRST, model="small"),
    ]
    assert callers_on_models(tmp_path, models, events, "copilot") == [NOBODY] * 2


@pytest.mark.parametrize(("provider", "output"), [("gemini", 1), ("anthropic", 31)])
def test_a_reported_requests_reasoning_counts_as_its_record_counts_it(provider, output, tmp_path):
    own = record(provider=provider, output_tokens=output)
    reported = child_request("a", own | {"output_tokens": 31})
    reported["data"]["reasoningOutputTokens"] = 30
    assert callers_of(tmp_path, [own], [init("pi"), reported]) == ["subagent/a"]


@pytest.mark.requirement("pi-correlation")
@pytest.mark.parametrize(
    ("records", "fault"),
    [([FIRST], "matches no proxy record"), ([CHILD, CHILD._replace(number=3)], "has the same")],
)
def test_a_finding_gives_the_line_of_a_request_with_no_clear_record(records, fault, tmp_path):
    report = labels(tmp_path, records, [files.pi_request(CHILD)], "pi")[0]
    (finding,) = (each for each in report.findings if each.rule == "pi-correlation")
    assert (finding.file, finding.line) == (str(tmp_path / SESSION), 3)
    assert finding.message.startswith(f"this sub-agent request {fault}")


def test_only_a_call_with_no_label_is_a_decision(tmp_path):
    records = [record(1, path="/v1/decisions") | MAIN, record(2, path="/v1/decisions")]
    assert callers_of(tmp_path, records, None) == ["main", "awf/decision"]


def test_the_model_of_any_subagent_keeps_a_leftover_from_main(tmp_path):
    started = [lifecycle("started", n, model=m) for n, m in (("a", "gpt-5.4"), ("b", "gpt-5.5"))]
    assert callers_on_models(tmp_path, {FIRST: "gpt-5.4"}, started) == [NOBODY]


def test_a_number_of_requests_alone_labels_nothing(tmp_path):
    metrics = files.agent_metrics([CHILD])
    del metrics["data"]["agentMetrics"]["a"]["modelMetrics"][files.MODEL]["usage"]
    assert labels(tmp_path, [CHILD], [metrics])[1] == [NOBODY]


def test_totals_of_no_model_take_only_what_the_others_leave(tmp_path):
    metrics = files.agent_metrics([FIRST, LIKE_FIRST])
    own = metrics["data"]["agentMetrics"]["a"]["modelMetrics"]
    own["small"] = own.pop(files.MODEL)
    models = {FIRST: files.MODEL, LIKE_FIRST: "gpt-5.4"}
    assert callers_on_models(tmp_path, models, [metrics], "copilot") == ["main", "subagent/a"]


def test_totals_that_the_labels_already_reach_do_not_spoil_the_others_split(tmp_path):
    """Main's declared request has more than its totals, which no split could meet."""
    records = [files.record_of(FIRST._replace(input=50)) | MAIN, files.record_of(CHILD)]
    events = [init("copilot"), files.agent_metrics([FIRST, CHILD])]
    assert callers_of(tmp_path, records, events) == ["main", "subagent/a"]


def test_input_may_be_all_cache(tmp_path):
    run = [Asked(1, "main", 0, 5, 40), Asked(2, "a", 7, 9)]
    assert labels(tmp_path, run, [files.agent_metrics(run)], includes_cache=True)[1] == TRUTH[:2]


def test_with_nothing_lost_unmet_sums_withdraw_no_label(tmp_path):
    """Main's sums fit only the sub-agent's record, but they may be miscounted."""
    run = [FIRST._replace(output=90), CHILD]
    events = [files.pi_request(CHILD), files.result([CHILD._replace(agent="main")])]
    assert labels(tmp_path, run, events, "pi")[1] == [NOBODY, "subagent/a"]
    assert labels(with_lost_answer(tmp_path), run, events, "pi")[1] == [NOBODY] * 2


def test_totals_that_their_own_candidates_can_meet_withdraw_no_label(tmp_path):
    halves = [Asked(1, "main", 3, 10, 0, 100), Asked(3, "main", 4, 13, 0, 300)]
    run = [halves[0], CHILD, halves[1]]
    events = [files.pi_request(CHILD), files.result(halves)]
    with_lost_answer(tmp_path)
    declared = [files.record_of(each) | (MAIN if each is halves[0] else {}) for each in run]
    assert callers_of(tmp_path, declared, [init("pi"), *events]) == ["main", "subagent/a", NOBODY]


def test_totals_that_count_requests_do_not_doubt_a_cut_streams_output(tmp_path):
    cut = [FIRST._replace(output=1), LAST]
    events = [*map(files.reply, cut), files.agent_metrics([FIRST, LAST])]
    assert labels(with_log(tmp_path, cut), cut, events)[1] == ["main"] * 2


def test_requests_that_end_together_are_split_alike_in_any_order(tmp_path):
    run = list(conversations(LONG))
    records = [
        files.record_of(e) | {"timestamp": at(0), "request_id": f"{e.number:03}"} for e in run
    ]
    write_run(tmp_path, records[::-1], [init("copilot"), files.agent_metrics(run)])
    rows = sorted(audit_with_ledger(tmp_path)[1], key=lambda row: row.request_id)
    assert [row.caller for row in rows] == [each.caller for each in run]


def chains_of(folder, *counts):
    """The first chains of requests with these inputs, cache reads and cache writes."""
    names = ("input_tokens", "cache_read_tokens", "cache_write_tokens")
    records = [record(n, **dict(zip(names, each, strict=True))) for n, each in enumerate(counts)]
    (run,) = find_runs(write_run(folder, records))
    chains = next(ways_to_chain(gather(run, NEWEST).every_request), [])
    return [[int(each.id[1:]) for each in chain] for chain in chains]


@pytest.mark.requirement("cache-lineage")
@pytest.mark.parametrize(
    ("counts", "chains"),
    [
        ([(3, 0, 5000), (3, 5000, 0), (3, 5000, 9)], [[0, 1, 2]]),
        ([(4000, 3000, 0), (9, 6995, 0)], [[0, 1]]),
        ([(9000, 0, 0), (20, 7976, 0)], [[0, 1]]),
        ([(9000, 0, 0), (20, 7975, 0)], []),
        ([(9000, 0, 0), (20000, 8995, 70000), (30000, 8996, 90000)], []),
    ],
    ids=["exact", "input and cache", "most slack", "too far", "two successors"],
)
def test_what_links_two_requests(counts, chains, tmp_path):
    assert chains_of(tmp_path, *counts) == chains


@pytest.mark.requirement("model-served")
def test_main_is_not_held_to_the_model_of_a_subagent_of_that_name(tmp_path):
    events = [lifecycle("started", "main", model="claude-haiku-4.5")]
    assert rules_in(audit(write_run(tmp_path, [record() | MAIN], events))) == []


def test_a_record_that_a_callers_own_candidates_make_needless_keeps_its_label(tmp_path):
    """Main's totals are met by its two halves, and by chance by the sub-agent's one record too."""
    halves = [Asked(1, "main", 3, 10, 0, 100), Asked(3, "main", 4, 13, 0, 300)]
    run = [halves[0], CHILD, halves[1], Asked(4, "shell", 900, 900)]
    events = [files.pi_request(CHILD), files.result(halves)]
    assert labels(with_lost_answer(tmp_path), run, events, "pi")[1][1] == "subagent/a"


def test_requests_with_one_reason_are_counted_together_whatever_their_records_say(tmp_path):
    twins = [files.record_of(CHILD._replace(number=n)) for n in (5, 6, 7)]
    others = [
        record(1),
        record(2),
        record(3) | subagent("no name"),
        record(4) | subagent("no name"),
    ]
    events = [init("copilot"), *files.started([CHILD]), files.usage_record(CHILD)]
    (line,) = audit(write_run(tmp_path, [*others, *twins], events)).unattributed_reasons
    assert line.startswith("nothing that the engine left")


def test_a_session_is_more_than_a_token_log_alone(tmp_path):
    (line,) = audit(write_run(tmp_path, [record()], [init("pi")])).unattributed_reasons
    assert line.startswith("nothing that the engine left")
