"""Pi. The session reports each request of a sub-agent, and only totals for the main agent."""

from __future__ import annotations

from aw_contract.artifacts import Run
from aw_contract.evidence.engines.adapter import GET_SESSION, Adapter
from aw_contract.evidence.engines.counts import REQUEST_KEYS
from aw_contract.evidence.engines.events import EngineEvents
from aw_contract.evidence.engines.facts import EngineFacts, Remedy, ReportedRequest, total_of
from aw_contract.evidence.engines.results import main_results, subagent_results, sum_of_disjoint
from aw_contract.evidence.engines.tools import ToolKind
from aw_contract.values import Json, as_object, as_text

_OLDER_COUNT_KEYS = ("input", "output", "cacheRead", "cacheWrite")
_END_OF_REPLY = ("message_end", "assistant")
_SEND_HEADER = Remedy(
    "header",
    action="unless a shell started their agent, the caller header would name them in later runs,"
    " and gh-aw sends it for Pi when AWF_REFLECT_ENABLED is 1",
)


def _facts(events: EngineEvents, run: Run) -> EngineFacts:
    requests = tuple(
        ReportedRequest(
            events.caller_of(each.agent),
            each.counts.usage(includes_cache=False, requests=1),
            each.model,
            file=each.file,
            line=each.line,
        )
        for each in events.of_type("subagent.request")
    )
    mains = main_results(events, includes_cache=False)
    totals = [*mains, *subagent_results(events, includes_cache=False)]
    children = total_of(each.usage for each in requests)
    # Pi has no agent of its own but main, so only a tool can start another.
    has_only_known_tools = set(events.tools.values()) <= {ToolKind.PLAIN, ToolKind.DELEGATES}
    is_closed = has_only_known_tools and not events.has_unlisted_agent
    return EngineFacts(
        requests=requests,
        # The proxy may miss cache writes.
        totals=tuple(e._replace(usage=e.usage._replace(cache_write_tokens=None)) for e in totals),
        run_totals=(
            children,
            total_of([sum_of_disjoint(mains), children]),
            sum_of_disjoint(totals),
        ),
        roster=events.roster(reports_work=True)._replace(is_closed=is_closed),
        remedies=(_SEND_HEADER,) if not events.is_empty else (GET_SESSION,),
        unmatched_rule="pi-correlation",
    )


def _from_older_event(kind: str, event: Json) -> Json | None:
    """Older sessions have `pi.subagent_*` where newer ones have `subagent.*`."""
    if not kind.startswith("pi.subagent_"):
        return None
    data = as_object(event.get("data"))
    own = {
        "invocationId": data.get("invocationId"),
        "agentName": data.get("agent") or data.get("agentName"),
    }
    if kind == "pi.subagent_dispatch":
        models = {"model": data.get("requestedModel"), "resolvedModel": data.get("resolvedModel")}
        return {"type": "subagent.started", "data": own | models}
    if kind == "pi.subagent_result":
        return {"type": f"subagent.{'failed' if _has_failed(data) else 'completed'}", "data": own}
    inner = as_object(data.get("event"))
    message = as_object(inner.get("message"))
    if (inner.get("type", "message_end"), message.get("role", "assistant")) != _END_OF_REPLY:
        return {"type": "subagent.progress", "data": own}
    counts = map(as_object(message.get("usage")).get, _OLDER_COUNT_KEYS)
    request = dict(zip(REQUEST_KEYS, counts, strict=True)) | {
        "requestId": message.get("responseId"),
        "model": message.get("responseModel") or message.get("model"),
        "selectedModel": message.get("model"),
        "reasoningTokens": as_object(message.get("usage")).get("reasoning"),
    }
    time = event.get("timestamp") or message.get("timestamp")
    return {"type": "subagent.request", "timestamp": time, "data": own | request}


def _has_failed(result: Json) -> bool:
    outcome = as_text(result.get("outcome")) or ""
    has_error = any(result.get(key) for key in ("error", "errorMessage"))
    return outcome == "failed" or outcome.startswith("SUBAGENT_") or has_error


def _is_shown_by(events: EngineEvents, run: Run) -> bool:
    return "subagent.request" in events.requests


ADAPTER = Adapter("pi", _facts, _is_shown_by, _from_older_event)
