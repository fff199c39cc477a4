"""Gives main every request of a run that had no sub-agent."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from aw_contract.attribution.methods.claims import Claim, Obstacle, Outcome
from aw_contract.attribution.methods.counts import RECORD_CONVENTIONS
from aw_contract.caller import MAIN
from aw_contract.evidence.engines.totals import whole_run_totals
from aw_contract.requests.figures import Figures
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import Request, counts_of, figures_of


def by_no_delegation(run: RecordedRun, requests: Sequence[Request]) -> Iterator[Outcome]:
    """Equal totals show that nothing called the proxy unseen, such as a second engine."""
    others = (each for each in requests if each.label.agent_type == "subagent" or each.label.doubt)
    if run.engine.shows_delegation or not run.has_session or any(others):
        return
    accounts = [each for each in whole_run_totals(run.engine) if each.output_tokens]
    if not (accounts and run.shows_every_subagent):
        return
    recorded = figures_of(requests)
    if any(_are_equal(account, recorded) for account in accounts):
        yield from (Claim(each, MAIN, "no-delegation") for each in requests)
    else:
        yield Obstacle(
            "the session shows no sub-agent, but its totals are not the proxy's", requests
        )


def _are_equal(engine: Figures, proxy: Figures) -> bool:
    """Either side's input may or may not include the cache."""
    return (
        engine.requests in (None, proxy.requests)
        and engine.output_tokens == proxy.output_tokens
        and (engine.cache_read_tokens or 0) == proxy.cache_read_tokens
        and not _prompt_tokens(engine).isdisjoint(_prompt_tokens(proxy))
    )


def _prompt_tokens(figures: Figures) -> set[int]:
    return {each.prompt_tokens(counts_of(figures)) for each in RECORD_CONVENTIONS}
