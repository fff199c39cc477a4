"""Labels requests by Copilot's `agentMetrics`, which give each agent's totals for each model."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from aw_contract.attribution.methods.claims import Claim, Outcome, caller_of
from aw_contract.attribution.methods.totals import Splitter, Totals, totals_by_caller
from aw_contract.caller import Caller
from aw_contract.evidence.engines.evidence import EngineEvidence
from aw_contract.evidence.engines.model_names import family_of, may_be_same_model
from aw_contract.evidence.engines.totals import (
    additive_snapshots,
    agent_in_snapshot,
    figures_by_model,
)
from aw_contract.requests.figures import Figures
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import Request
from aw_contract.values import as_object


def by_agent_metrics(run: RecordedRun, requests: Sequence[Request]) -> Iterator[Outcome]:
    """Model by model. Totals whose model is not known are met from what the others leave."""
    if not run.engine.snapshots:
        return
    served = {family_of(each.model) for each in requests}
    parts: defaultdict[str | None, list[tuple[Caller | None, Totals]]] = defaultdict(list)
    for caller, model, totals in totals_in_snapshots(run.engine):
        parts[family_of(model) if family_of(model) in served else None].append((caller, totals))
    unplaced, splitter, left = parts.pop(None, []), Splitter(), dict.fromkeys(requests)
    for family, own in parts.items():
        records = [each for each in requests if may_be_same_model(family, each.model)]
        wanted = totals_by_caller(own)
        outcomes = splitter.split(wanted, records)
        yield from outcomes
        settled = [each.request for each in outcomes if isinstance(each, Claim)]
        for request in [*settled, *(each for each in records if each.label.caller in wanted)]:
            left.pop(request, None)
    yield from splitter.split(totals_by_caller(unplaced), list(left))


def totals_in_snapshots(engine: EngineEvidence) -> Iterator[tuple[Caller | None, str, Totals]]:
    for attempt, snapshot in additive_snapshots(engine):
        for key, entry in snapshot.items():
            caller = caller_of(agent_in_snapshot(engine, attempt, key, as_object(entry)))
            models = figures_by_model(as_object(entry).get("modelMetrics"))
            # An alias can hold the requests while its model holds only their credits.
            priced = [model for model, each in models.items() if each.aic and each.requests == 0]
            for model, figures in models.items():
                if figures.requests != 0:
                    is_alias = family_of(model) is None and len(priced) == 1
                    yield caller, priced[0] if is_alias else model, _as_totals(figures)


def _as_totals(figures: Figures) -> Totals:
    """The proxy does not see all of Copilot's cache writes."""
    return Totals(
        figures.requests, figures.input_tokens, figures.output_tokens, figures.cache_read_tokens
    )
