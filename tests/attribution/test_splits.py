"""Splitting records by an engine's totals, and the rows that Copilot's own figures give."""

import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aw_contract import logs
from aw_contract.attribution.splits import Budget, GaveUp, Item, owners_over_all_splits
from tests.attribution import engine_files as files
from tests.attribution.engine_events import init, lifecycle
from tests.attribution.engine_files import Asked, labels
from tests.builders import MAIN, audit_with_ledger, credits_of, record, rows_of, rules_in, write_run

NOBODY = "unattributed"
CONVENTIONS = pytest.mark.parametrize("includes_cache", [False, True])
VECTORS = st.tuples(st.just(1), st.integers(0, 3), st.integers(0, 2))


def sum_of(vectors):
    return tuple(map(sum, zip((0, 0, 0), *vectors, strict=True)))


def owners(vectors, targets, steps):
    """Where any target may take any item."""
    items = [Item(each, frozenset(range(len(targets)))) for each in vectors]
    return owners_over_all_splits(items, targets, Budget(steps))


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(VECTORS, st.sampled_from([0, 1, None]), st.sampled_from([None, None, 0, 1])),
        min_size=1,
        max_size=6,
    ),
    VECTORS,
    st.booleans(),
)
def test_the_search_agrees_with_trying_every_split(dealt, other, is_spoilt):
    targets = [sum_of(vector for vector, owner, _ in dealt if owner == at) for at in (0, 1)]
    targets = [each for each in [*targets, *[other] * is_spoilt] if any(each)] or [other]
    items = [Item(vector, frozenset(range(len(targets))) - {barred}) for vector, _, barred in dealt]
    splits = [
        split
        for split in itertools.product(*([*each.takers, None] for each in items))
        if all(
            sum_of(e.vector for e, owner in zip(items, split, strict=True) if owner == at) == target
            for at, target in enumerate(targets)
        )
    ]
    expected = [set(each) for each in zip(*splits, strict=True)] or None
    assert owners_over_all_splits(items, targets, Budget(10**6)) == expected


def test_the_search_stops_at_its_bound():
    items = [(1, 2**at) for at in range(24)]
    target = [(12, 2**12 - 1)]
    assert owners(items, target, 10**6) == [{0}] * 12 + [{None}] * 12
    with pytest.raises(GaveUp):
        owners(items, target, 100)


def conversations(sizes, seed=1, shortfall=lambda cached: 0):
    """Interleaved agents. Each request reads what its agent's last one left, less a shortfall."""
    rng, cached = random.Random(seed), {}
    order = [agent for agent, size in sizes.items() for _ in range(size)]
    rng.shuffle(order)
    for number, agent in enumerate(order):
        read = cached.get(agent, 0) - (shortfall(cached[agent]) if agent in cached else 0)
        write = rng.randrange(1500, 5000) if read else rng.randrange(8000, 30000)
        cached[agent] = read + write
        yield Asked(number, agent, 3, rng.randrange(30, 900), read, write)


SHORT = list(conversations({"main": 6, "a": 4, "b": 3}))
LONG = {"main": 50, "a": 40, "b": 25, "c": 5}


def truth(run):
    return [each.caller for each in run]


@pytest.mark.requirement("engine-totals")
@CONVENTIONS
@pytest.mark.parametrize("model", [files.MODEL, "small", "renamed-model-2"])
def test_copilots_totals(model, includes_cache, tmp_path):
    found = labels(
        tmp_path, SHORT, [files.agent_metrics(SHORT, model)], includes_cache=includes_cache
    )
    assert found[1:] == (truth(SHORT), {"engine-totals"})


def test_a_record_in_nobodys_totals_stays_over(tmp_path):
    run = [*SHORT, Asked(99, "router", 800, 20)]
    report, callers, _ = labels(tmp_path, run, [files.agent_metrics(SHORT)])
    assert callers == [*truth(SHORT), NOBODY]
    assert credits_of(report) == {"main": 3, "subagent/a": 2, "subagent/b": 1.5, NOBODY: 0.5}


def test_totals_that_no_split_meets_label_nothing(tmp_path):
    report, callers, _ = labels(tmp_path, SHORT[1:], [files.agent_metrics(SHORT)])
    assert set(callers) == {NOBODY}
    assert report.unattributed_reasons[0].startswith("no split")


def test_a_lower_snapshot_starts_a_new_count(tmp_path):
    events = [files.agent_metrics(part) for part in (SHORT[:4], SHORT[:9], SHORT[9:])]
    assert labels(tmp_path, SHORT, events)[1] == truth(SHORT)


@pytest.mark.parametrize("turns", [1, 2])
def test_claudes_totals_leave_a_silent_child_unattributed(turns, tmp_path):
    agents = files.by_agent(SHORT)
    mains = [files.result(agents["main"][at::turns]) for at in range(turns)]
    events = [*files.started(SHORT), files.result(agents["a"]), *mains]
    expected = [NOBODY if each.agent == "b" else each.caller for each in SHORT]
    assert labels(tmp_path, SHORT, events, "claude")[1] == expected


def test_a_root_total_that_includes_the_subagents_is_not_mains(tmp_path):
    everything = files.result([each._replace(agent="main") for each in SHORT])
    assert set(labels(tmp_path, SHORT, [*files.started(SHORT), everything], "claude")[1]) == {
        NOBODY
    }
    failed = [lifecycle("failed", "a"), everything]
    assert set(labels(tmp_path, SHORT, failed, "claude")[1]) == {"main"}


@pytest.mark.requirement("cache-lineage")
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("includes_cache", "shortfall"),
    [
        (False, lambda cached: 0),
        (True, lambda cached: 0),
        (True, lambda cached: (cached + 3) % 128 - 3),
        (False, lambda cached: cached if cached % 23 == 0 else 0),
    ],
    ids=["messages", "openai", "whole blocks", "cache misses"],
)
def test_a_long_run_is_split_by_its_chains(includes_cache, shortfall, seed, tmp_path):
    run = list(conversations(LONG, seed, shortfall))
    found = labels(tmp_path, run, [files.agent_metrics(run)], includes_cache=includes_cache)
    assert found[1:] == (truth(run), {"cache-lineage"})


def test_a_shared_prefix_does_not_join_two_agents_chains(tmp_path):
    run = list(conversations(LONG))
    first = next(each for each in run if each.agent == "a")
    newcomer = Asked(500, "d", 3, 77, first.write, 1234)
    run.insert(run.index(first) + 1, newcomer)
    run = [each._replace(number=number) for number, each in enumerate(run)]
    assert labels(tmp_path, run, [files.agent_metrics(run)])[1] == truth(run)


def test_equal_agents_in_a_long_run_stay_unattributed(tmp_path):
    run = list(conversations(LONG))
    run += [e._replace(number=e.number + 200, agent="d") for e in run if e.agent == "c"]
    expected = [NOBODY if each.agent in "cd" else each.caller for each in run]
    assert labels(tmp_path, run, [files.agent_metrics(run)])[1] == expected


def test_giving_up_is_reported_and_labels_nothing(tmp_path):
    run = list(conversations(LONG, shortfall=lambda cached: cached))
    report, callers, _ = labels(tmp_path, run, [files.agent_metrics(run)])
    assert (set(callers), rules_in(report)) == ({NOBODY}, ["engine-totals"])
    assert "gave up" in report.unattributed_reasons[0]


@pytest.mark.requirement("native-metrics")
@pytest.mark.parametrize("nano_each", [0, 700_000_000])
def test_native_rows_keep_their_figures_and_everything_else_uses_the_proxys(nano_each, tmp_path):
    events = [files.agent_metrics(SHORT, nano_each=nano_each)]
    report = labels(tmp_path, SHORT, events, max_unattributed=0)[0]
    main = rows_of(report)["main"]
    assert (main.aic, main.basis, main.proxy.aic) == (6 * nano_each / 1e9, ("native",), 3)
    assert report.gates[0].status == "passed"
    assert [(g.key, g.aic) for g in logs(tmp_path).groups] == [
        ("main", 3),
        ("subagent/a", 2),
        ("subagent/b", 1.5),
    ]


def test_searches_use_up_the_budget_that_they_share():
    budget = Budget(10)
    budget.spend(6)
    budget.spend(4)
    with pytest.raises(GaveUp):
        budget.spend(1)


def test_an_item_has_every_owner_that_any_split_gives_it():
    items = [(1,), (2,), (3,), (4,), (9,)]
    either = {0, None}
    assert owners(items, [(5,)], 10**6) == [*[either] * 4, {None}]


@pytest.mark.parametrize("wanted", [2, 198])
def test_a_few_of_many_requests_are_found_cheaply_and_so_are_all_but_a_few(wanted):
    items = [(1, 1000 + at * at) for at in range(200)]
    target = (wanted, sum(size for _, size in items[:wanted]))
    found = owners(items, [target], 10**5)
    assert found == [{0}] * wanted + [{None}] * (200 - wanted)


def on_records(folder, counts, events):
    """The callers of records with these four counts."""
    names = ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens")
    records = [record(n, **dict(zip(names, each, strict=True))) for n, each in enumerate(counts)]
    report, ledger = audit_with_ledger(write_run(folder, records, [init("copilot"), *events]))
    return report, [row.caller for row in ledger]


ONE_OF_TEN = files.agent_metrics([Asked(1, "main", 6, 1, 4)], model="gpt-5.6-luna")


def test_a_record_that_fits_only_one_way_of_reading_input_is_nobodys(tmp_path):
    """A prompt of 10 is the first record if input includes the cache, and the second if not."""
    report, callers = on_records(tmp_path, [(10, 1, 4, 0), (6, 1, 4, 0)], [ONE_OF_TEN])
    assert callers == [NOBODY] * 2
    assert report.unattributed_reasons[0].startswith("more than one split")


def test_input_cannot_include_the_cache_if_a_record_has_more_cache_than_input(tmp_path):
    counts = [(10, 1, 4, 0), (6, 1, 4, 0), (1, 9, 50, 0)]
    report, callers = on_records(tmp_path, counts, [ONE_OF_TEN])
    assert callers == [NOBODY, "main", NOBODY]
    assert report.unattributed_reasons[0].startswith("they are in no named agent's totals")


def test_each_model_may_have_its_own_way_of_reading_input(tmp_path):
    inside, beside = Asked(1, "main", 50, 11, 40), Asked(2, "main", 60, 13, 30)
    records = [files.record_of(inside, includes_cache=True) | {"model": "gpt-5.4"}]
    records += map(files.record_of, [beside, Asked(3, "shell", 999, 7)])
    events = [init("pi"), files.result([inside, beside])]
    _, ledger = audit_with_ledger(write_run(tmp_path, records, events))
    assert [row.caller for row in ledger] == ["main", "main", NOBODY]


@pytest.mark.parametrize("is_cumulative", [True, False])
def test_results_that_rise_may_be_running_totals_or_turns(is_cumulative, tmp_path):
    first, second = Asked(1, "main", 5, 11), Asked(3, "main", 9, 47)
    run = [first, Asked(2, "a", 700, 23), second]
    results = [files.result([first]), files.result([first] * is_cumulative + [second])]
    callers = labels(tmp_path, run, [*files.started(run), *results], "claude")[1]
    assert callers == ["main", NOBODY, "main"]


def test_running_totals_are_not_added_up_to_take_in_an_equal_request(tmp_path):
    first, second = Asked(1, "main", 5, 11), Asked(3, "main", 9, 47)
    run = [first, first._replace(number=2, agent="a"), second, Asked(4, "a", 700, 23)]
    events = [*files.started(run), files.result([first]), files.result([first, second])]
    assert labels(tmp_path, run, events, "claude")[1] == [NOBODY, NOBODY, "main", NOBODY]


def test_a_labelled_request_need_not_be_in_its_callers_totals(tmp_path):
    """Taking the aborted one off main's totals would leave exactly the sub-agent's."""
    run = [Asked(1, "main", 5, 1), Asked(2, "main", 12, 3), Asked(3, "a", 7, 2)]
    records = [files.record_of(run[0]) | MAIN, *map(files.record_of, run[1:])]
    _, ledger = audit_with_ledger(
        write_run(tmp_path, records, [init("pi"), files.result(run[1:2])])
    )
    assert ledger[2].caller == NOBODY
