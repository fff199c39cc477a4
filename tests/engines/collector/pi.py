"""Pi's JSON stream, and the `pi.subagent_*` events that its sub-agent tool reports."""

from tests.engines.collector.events import event, renamed, summed

_CHILD_COUNTS = {
    "inputTokens": "input",
    "outputTokens": "output",
    "cacheReadTokens": "cacheRead",
    "cacheWriteTokens": "cacheWrite",
}
_COUNTS = {
    "inputTokens": "input",
    "outputTokens": "output",
    "cacheReadInputTokens": "cacheRead",
    "cacheCreationInputTokens": "cacheWrite",
}


def convert(lines, reports, older=False):
    """An `older` collector copies the reports whole. A newer one makes `subagent.*` of them."""
    start = {"sourceEngine": "pi", "sessionId": lines[0]["id"]}
    yield event("session.init", start, timestamp=lines[0]["timestamp"])
    yield from reports if older else map(_subagent_event, reports)
    messages = [line["message"] for line in lines if line["type"] == "message_end"]
    usages = [message["usage"] for message in messages if message["role"] == "assistant"]
    usage = summed(usages, _COUNTS) | {"inputTokensIncludeCache": False}
    yield event("session.result", {"numTurns": len(usages), "usage": usage})


def _subagent_event(report):
    data = report["data"]
    match report["type"]:
        case "pi.subagent_dispatch":
            type = "subagent.started"
            own = {"model": data["requestedModel"], "resolvedModel": data["resolvedModel"]}
        case "pi.subagent_event":
            type, message = "subagent.request", data["event"]["message"]
            model = message.get("responseModel", message["model"])
            own = {"model": model} | renamed(message["usage"], _CHILD_COUNTS)
        case "pi.subagent_result":
            type, own = "subagent.completed", {"outcome": data["outcome"]}
    child = {"invocationId": data["invocationId"], "agentName": data["agent"]}
    return event(type, child | own, timestamp=report["timestamp"], agentId=data["invocationId"])
