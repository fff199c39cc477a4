"""Splitting records by an engine's totals, and the rows that Copilot's own figures give."""

import itertools
import random
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aw_contract import logs
from aw_contract.attribution.methods.claims import Claim
from aw_contract.attribution.methods.counts import CACHE_BESIDE_INPUT, match_by_counts
from aw_contract.attribution.methods.splits import Budget, GaveUp, owners_over_all_splits
from aw_contract.attribution.methods.totals import Splitter, Totals
from aw_contract.caller import MAIN
from aw_contract.evidence.engines.evidence import EngineRequest
from aw_contract.requests.labels import UNLABELLED
from aw_contract.requests.matching import Counts
from tests.attribution import engine_files as files
from tests.attribution.engine_events import lifecycle
from tests.attribution.engine_files import Asked, labels
from tests.builders import credits_of, rows_of, rules_in

NOBODY = "unattributed"
CONVENTIONS = pytest.mark.parametrize("includes_cache", [False, True])
VECTORS = st.tuples(st.just(1), st.integers(0, 3), st.integers(0, 2))


def sum_of(vectors):
    return tuple(map(sum, zip((0, 0, 0), *vectors, strict=True)))


@settings(max_examples=300)
@given(
    st.lists(st.tuples(VECTORS, st.sampled_from([0, 1, None])), min_size=1, max_size=6),
    VECTORS,
    st.booleans(),
)
def test_the_search_agrees_with_trying_every_split(dealt, other, is_spoilt):
    items = [item for item, _ in dealt]
    targets = [sum_of(item for item, owner in dealt if owner == at) for at in (0, 1)]
    targets = [each for each in [*targets, *[other] * is_spoilt] if any(each)] or [other]
    splits = [
        split
        for split in itertools.product([*range(len(targets)), None], repeat=len(items))
        if all(
            sum_of(item for item, owner in zip(items, split, strict=True) if owner == at) == target
            for at, target in enumerate(targets)
        )
    ]
    expected = [set(owners) for owners in zip(*splits, strict=True)] or None
    assert owners_over_all_splits(items, targets, Budget(10**6)) == expected


def test_the_search_stops_at_its_bound():
    items = [(1, 2**at) for at in range(24)]
    target = [(12, 2**12 - 1)]
    assert owners_over_all_splits(items, target, Budget(10**6)) == [{0}] * 12 + [{None}] * 12
    with pytest.raises(GaveUp):
        owners_over_all_splits(items, target, Budget(100))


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
    guest = Asked(500, "d", 3, 77, first.write, 1234)
    run.insert(run.index(first) + 1, guest)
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
    assert owners_over_all_splits(items, [(5,)], Budget(10**6)) == [*[either] * 4, {None}]


@pytest.mark.parametrize("wanted", [2, 198])
def test_a_few_of_many_requests_are_found_cheaply_and_so_are_all_but_a_few(wanted):
    items = [(1, 1000 + at * at) for at in range(200)]
    target = (wanted, sum(size for _, size in items[:wanted]))
    owners = owners_over_all_splits(items, [target], Budget(10**5))
    assert owners == [{0}] * wanted + [{None}] * (200 - wanted)


def test_requests_that_are_joined_through_a_shared_candidate_are_judged_together():
    counts = Counts(5, 6, 0, 0)
    told = [EngineRequest(None, model, counts, "f", 1) for model in ("alias", "m-1", "m-2")]
    records = [Mock(model=model, counts=counts) for model in ("m-1", "m-2")]
    (matched,) = match_by_counts(told, records, CACHE_BESIDE_INPUT)
    assert (len(matched.told), len(matched.records)) == (3, 2)


def test_a_record_that_fits_only_one_way_of_reading_input_is_nobodys():
    """A prompt of 10 is the first record if input includes the cache, and the second if not."""
    records = [Mock(label=UNLABELLED, counts=Counts(size, 1, 4, 0)) for size in (10, 6)]
    outcomes = Splitter().split({MAIN: Totals(1, 10, 1, 4)}, records)
    assert not any(isinstance(each, Claim) for each in outcomes)
    assert outcomes[0].reason.startswith("more than one split")
    assert outcomes[0].requests == records


def test_input_cannot_include_the_cache_if_a_record_read_more_than_its_input():
    sizes = ((10, 1, 4, 0), (6, 1, 4, 0), (1, 9, 50, 0))
    records = [Mock(label=UNLABELLED, counts=Counts(*each)) for each in sizes]
    claim, shared, nobodys = Splitter().split({MAIN: Totals(1, 10, 1, 4)}, records)
    assert claim == Claim(records[1], MAIN, "engine-totals")
    assert (shared.requests, nobodys.requests) == ([], [records[0], records[2]])
