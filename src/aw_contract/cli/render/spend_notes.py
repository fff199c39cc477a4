"""The sentences around the tables of the audit and logs reports. They are not yet escaped."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from math import fsum

from aw_contract.artifacts.identity import repository_key
from aw_contract.cli.render.spend_tables import shows_native_credits
from aw_contract.cli.render.tables import amount_cell, usd_cells
from aw_contract.evidence.engines.model_names import model_name
from aw_contract.sentences import counted, counted_with_verb, listed
from aw_contract.spend.groups import TIME_KEYS
from aw_contract.spend.selection import Selection
from aw_contract.spend.values import Audit, Logs

_MOST_REASONS = 5
_UNKNOWN_PROMPT = (
    "Some prompts' sizes are unknown: their records lack a count, or do not say whether the input"
    " includes the cache. JSON and CSV have the counts as recorded."
)


def title_of(report: Audit | Logs) -> str:
    if isinstance(report, Logs):
        return counted(len(report.runs), "run")
    names = ", ".join(name for name in (report.workflow, report.repository) if name)
    return f"Run {report.name}" + (f" ({names})" if names else "")


def total_clause(report: Audit | Logs) -> str:
    """The total, and its status."""
    total, subject = report.total, title_of(report)
    if total.aic is None:
        return f"The cost of {subject[0].lower()}{subject[1:]} is unknown"
    cost = f"{amount_cell(total.aic)} credits (an estimated USD {usd_cells([total.usd])[0]})"
    if total.status == "measured":
        return f"{subject} cost {cost}, and that total is measured"
    return f"{subject} cost at least {cost}, and that total is partial"


def notes_on(report: Audit | Logs) -> Iterator[str]:
    if isinstance(report, Logs):
        yield from _on_selection(report.selection, report) if report.selection else ()
        yield from _on_keys(report)
    elif shows_native_credits(report):
        own = [row.aic for row in report.agent_usage if "native" in row.basis]
        amount = "at least " * (None in own) + amount_cell(fsum(filter(None, own)))
        yield f"The credits are the proxy's. The engine has its own prices, and comes to {amount}."
    if report.total.requests and report.total.prompt_tokens is None:
        yield _UNKNOWN_PROMPT
    for reason in report.unattributed_reasons[:_MOST_REASONS]:
        yield f"Some requests have no known caller: {reason}."


def _on_selection(selection: Selection, report: Logs) -> Iterator[str]:
    filters = selection.filters
    chosen = [
        *([f"from {_moment(filters.since)}"] if filters.since else []),
        *([f"until {_moment(filters.until)}"] if filters.until else []),
        *([f"({report.timezone})"] if filters.since or filters.until else []),
        *([f"in {listed(filters.repositories)}"] if filters.repositories else []),
        *([f"of {listed(filters.workflows)}"] if filters.workflows else []),
    ]
    left_out = f"{counted_with_verb(selection.left_out, 'run', 'was', 'were')} left out"
    if report.runs:
        yield f"These are the runs {' '.join(chosen)}; {left_out}."
    else:
        yield f"No run was chosen: there is none {' '.join(chosen)}, and {left_out}."
    if unplaced := selection.unplaced:
        runs = counted_with_verb(len(unplaced), "run", "lacks", "lack")
        paths = listed(unplaced, most=20)
        yield f"{runs} the time or name that the filters need, and cannot be placed: {paths}."
    if uncollected := sorted(selection.uncollected):
        runs = f"{counted(len(uncollected), 'run')} of these dates ({listed(uncollected)})"
        yield f"The history lacks {runs} because of collect --since; collect from an earlier date."


def _moment(moment: datetime) -> str:
    is_whole_day = moment.time() in (time.min, time.max)
    return moment.date().isoformat() if is_whole_day else f"{moment:%Y-%m-%d %H:%M:%S}"


def _on_keys(report: Logs) -> Iterator[str]:
    keys = report.by.split(",")
    if not set(TIME_KEYS).isdisjoint(keys):
        yield f"Days, weeks and months are in {report.timezone}."
    models = (group.keys.get("model") for group in report.groups)
    if "family" not in keys and (
        split := _with_several((model_name(m).identity, m) for m in models if m)
    ):
        better = report.by.replace("model", "family")
        yield f"These rows spell {listed(split)} in several ways; use --by {better}."
    merged = _with_several((run.workflow, repository_key(run.repository)) for run in report.runs)
    if "workflow" in keys and {"repository", "run"}.isdisjoint(keys) and merged:
        better = report.by.replace("workflow", "repository,workflow")
        yield f"Several repositories have a workflow called {listed(merged)}; use --by {better}."


def _with_several(pairs: Iterable[tuple[str | None, str | None]]) -> list[str]:
    """The first names that come with more than one second name."""
    seconds: defaultdict[str, set[str]] = defaultdict(set)
    for first, second in pairs:
        if first and second:
            seconds[first].add(second)
    return sorted(first for first, found in seconds.items() if len(found) > 1)
