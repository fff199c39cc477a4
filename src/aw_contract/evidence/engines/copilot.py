"""Copilot CLI and the Copilot SDK.

The session has totals for each agent and, in newer versions, an event for each request. The
process log prints each reply under the proxy's id for its request.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from aw_contract.artifacts import Run
from aw_contract.artifacts.kinds import Role
from aw_contract.caller import MAIN, NOBODY, Caller
from aw_contract.evidence.engines.adapter import GET_SESSION, Adapter
from aw_contract.evidence.engines.counts import REQUEST_KEYS
from aw_contract.evidence.engines.events import (
    Agent,
    Attempt,
    EngineEvents,
    Invocation,
    RequestEvent,
    one_caller,
)
from aw_contract.evidence.engines.facts import (
    UNNAMED_SUBAGENT,
    EngineFacts,
    NativeUsage,
    Remedy,
    ReportedRequest,
    ReportedTotals,
    Usage,
    total_of,
)
from aw_contract.evidence.engines.model_names import family_of
from aw_contract.evidence.engines.process_log import replies_in
from aw_contract.evidence.engines.reading import read_event_files
from aw_contract.evidence.engines.results import sum_of_disjoint, whole_run_results
from aw_contract.requests.figures import NOTHING, Figures, add_up, rounded
from aw_contract.values import Json, as_count, as_credits, as_object, as_text

_USAGE_RECORD = "session.usage_record"
_MAIN_INTERACTIONS = (None, "conversation-agent", "conversation-user", "conversation-compaction")
_NANO = 1e9


def _facts(events: EngineEvents, run: Run) -> EngineFacts:
    _name_from_metrics(events)
    callers = _Callers(events)
    by_counts = [
        ReportedRequest(callers.of_record(each), each.counts.usage(True, requests=1), each.model)
        for each in events.of_type(_USAGE_RECORD)
    ]
    totals = tuple(_totals(events))
    by_model = [each.model_metrics for each in events.distinct_attempts(lambda e: e.model_metrics)]
    roster = events.roster()
    has_subagent = any(each.caller != MAIN for each in by_counts) or any(
        each.caller != MAIN for each in totals
    )
    return EngineFacts(
        requests=(*_logged_requests(events, callers, run), *by_counts),
        totals=totals,
        run_totals=(
            *whole_run_results(events),
            sum_of_disjoint(totals),
            total_of(_usage(e) for each in by_model for e in _figures_by_model(each).values()),
            total_of(each.usage for each in by_counts),
            Usage(requests=len(events.replies)),
        ),
        roster=roster.opened() if has_subagent else roster,
        native=tuple(_native(events)),
        remedies=(*[GET_SESSION] * events.is_empty, Remedy("request-id", artifact="agent")),
    )


def _is_shown_by(events: EngineEvents, run: Run) -> bool:
    has_metrics = any(each.agent_metrics or each.model_metrics for each in events.attempts.values())
    has_requests = _USAGE_RECORD in events.requests or bool(events.replies)
    return has_metrics or has_requests or bool(run.sources_of(Role.COPILOT_LOG))


class _Callers:
    """Who got each reply. An event with no mark is main's only if sub-agents' events are marked."""

    def __init__(self, events: EngineEvents) -> None:
        self._events = events
        records = events.of_type(_USAGE_RECORD)
        self._not_mains = {each.reply_id for each in records if not _may_be_mains(each)}
        agents = {each.agent for each in records}.union(*events.replies.values())
        has_marks = bool(self._not_mains) or any(each.invocation for each in agents)
        snapshots = (each for at in events.attempts.values() for each in at.agent_metrics)
        have_worked = any(each.keys() - {"main"} for each in snapshots) or any(
            each.has_worked or each.outcome == "completed" for each in events.invocations
        )
        self.may_lack_marks = bool(events.invocations) and not has_marks
        self._knows_main = not events.has_anonymous_subagent_events and (
            has_marks or not have_worked
        )

    def of_reply(self, reply_id: str) -> Caller:
        agents = self._events.replies.get(reply_id, ())
        return one_caller({self._of(each, reply_id not in self._not_mains) for each in agents})

    def of_record(self, record: RequestEvent) -> Caller:
        if record.reply_id:
            return self.of_reply(record.reply_id)
        return self._of(record.agent, _may_be_mains(record))

    def _of(self, agent: Agent, may_be_main: bool) -> Caller:
        if (caller := self._events.caller_of(agent)) != MAIN:
            return caller
        if not may_be_main:
            return UNNAMED_SUBAGENT
        return MAIN if self._knows_main else NOBODY


def _may_be_mains(record: RequestEvent) -> bool:
    interaction, initiator = record.role
    return interaction in _MAIN_INTERACTIONS and initiator != "sub-agent"


def _name_from_metrics(events: EngineEvents) -> None:
    for attempt in events.attempts.values():
        for key, entry in (item for each in attempt.agent_metrics for item in each.items()):
            if own := attempt.subagents.get(key):
                own.definition = own.definition or as_text(as_object(entry).get("agentName"))


def _agent_in_metrics(attempt: Attempt, key: str, entry: Json) -> Agent:
    if key == "main":
        return Agent(attempt)
    known = attempt.subagents.get(key, Invocation())
    definition = as_text(entry.get("agentName")) or known.definition
    display_name = known.display_name or as_text(entry.get("agentDisplayName"))
    return Agent(attempt, Invocation(definition, display_name))


def _with_metrics(events: EngineEvents) -> list[Attempt]:
    return events.distinct_attempts(lambda each: each.agent_metrics[-1:])


def _totals(events: EngineEvents) -> Iterator[ReportedTotals]:
    for attempt in _with_metrics(events):
        for key, entry in (item for each in _disjoint_snapshots(attempt) for item in each.items()):
            caller = events.caller_of(_agent_in_metrics(attempt, key, as_object(entry)))
            models = _figures_by_model(as_object(entry).get("modelMetrics"))
            # An alias can hold the requests while its model holds only their credits.
            priced = [model for model, each in models.items() if each.aic and each.requests == 0]
            for model, figures in models.items():
                if figures.requests != 0:
                    is_alias = family_of(model) is None and len(priced) == 1
                    yield ReportedTotals(caller, _usage(figures), priced[0] if is_alias else model)


def _disjoint_snapshots(attempt: Attempt) -> Iterator[Json]:
    """Snapshots are running totals. One that is lower than the last has restarted."""
    for snapshot, following in pairwise(attempt.agent_metrics):
        before, after = _sum_of(snapshot), _sum_of(following)
        if any((b or 0) > (a or 0) for b, a in zip(before, after, strict=True)):
            yield snapshot
    yield attempt.agent_metrics[-1]


def _sum_of(snapshot: Json) -> Figures:
    entries = (as_object(entry).get("modelMetrics") for entry in snapshot.values())
    return add_up(each for entry in entries for each in _figures_by_model(entry).values())


def _usage(figures: Figures) -> Usage:
    """Input includes the cache. The proxy does not see all of the cache writes."""
    return Usage(
        figures.requests, figures.input_tokens, figures.output_tokens, figures.cache_read_tokens
    )


def _native(events: EngineEvents) -> Iterator[NativeUsage]:
    """From each attempt's last snapshot, which is what `gh aw audit` reports."""
    for attempt in _with_metrics(events):
        for key, value in attempt.agent_metrics[-1].items() if attempt not in events.nested else ():
            entry = as_object(value)
            models = _figures_by_model(entry.get("modelMetrics"))
            figures = add_up(models.values()) if entry.get("modelMetrics") != {} else NOTHING
            if (credits := _credits_in(entry)) is not None:
                figures = figures._replace(aic=rounded(credits))
            used = sorted(name for name, each in models.items() if each.requests or each.aic)
            agent = _agent_in_metrics(attempt, key, entry)
            lacks_definition = bool(agent.invocation and not agent.invocation.definition)
            yield NativeUsage(events.caller_of(agent), figures, (*used,), lacks_definition)


def _figures_by_model(model_metrics: Any) -> dict[str, Figures]:
    return {model: _figures(as_object(each)) for model, each in as_object(model_metrics).items()}


def _figures(metrics: Json) -> Figures:
    usage = as_object(metrics.get("usage"))
    requests = as_count(as_object(metrics.get("requests")).get("count"))
    figures: list[Any] = [requests, *(as_count(usage.get(key)) for key in REQUEST_KEYS)]
    figures += _credits_in(metrics), as_count(usage.get("inputTokens"))
    return Figures(*(figure or 0 for figure in figures) if requests == 0 else figures)


def _credits_in(metrics: Json) -> float | None:
    nano = as_credits(metrics.get("totalNanoAiu"))
    return None if nano is None else nano / _NANO


def _logged_requests(
    events: EngineEvents, callers: _Callers, run: Run
) -> Iterator[ReportedRequest]:
    replies = {each for log in run.sources_of(Role.COPILOT_LOG) for each in replies_in(log)}
    named = {each.id: callers.of_reply(each.id) for each in replies}
    # Copilot's own event files may have the marks, or the events, that the session has lost.
    if named and events.is_from_session and (callers.may_lack_marks or NOBODY in named.values()):
        own = _Callers(read_event_files(run, {}))
        named = {key: one_caller({e, own.of_reply(key)} - {NOBODY}) for key, e in named.items()}
    # In a log that gives counts, a reply without them is damaged.
    has_counts = any(each.usage.output_tokens is not None for each in replies)
    for request_ids, reply_id, usage in replies:
        if usage.output_tokens is not None or (len(request_ids) == 1 and not has_counts):
            yield ReportedRequest(named[reply_id], usage, request_ids=request_ids)


ADAPTER = Adapter("copilot", _facts, _is_shown_by)
