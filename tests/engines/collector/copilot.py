"""Copilot's `events.jsonl` is already a list of session events. The collector trims them."""

from tests.engines.collector.events import summed

_KEPT = {
    "session.start": "sessionId",
    "assistant.message": "content messageId model apiCallId interactionId turnId parentToolCallId",
    "subagent.started": "toolCallId agentName agentDisplayName agentType parentId model "
    "modelSelectionSource executionMode",
    "subagent.configured": "model multiTurn",
    "subagent.selected": "agentName agentDisplayName tools",
    "subagent.completed": "toolCallId agentName agentDisplayName model firstDispatchedModel "
    "durationMs totalTokens totalToolCalls cancelled",
    "session.shutdown": "shutdownType totalNanoAiu totalApiDurationMs currentModel",
}
_COUNTS = {
    "inputTokens": "inputTokens",
    "outputTokens": "outputTokens",
    "cacheReadInputTokens": "cacheReadTokens",
    "cacheCreationInputTokens": "cacheWriteTokens",
}


def convert(lines):
    for line in lines:
        type, data = line["type"], line["data"]
        if type in _KEPT:
            yield line | {"data": {key: data[key] for key in _KEPT[type].split() if key in data}}
        if type == "session.start":
            start = {"sourceEngine": "copilot", "sessionId": data["sessionId"]}
            yield line | {"type": "session.init", "data": start}
        elif type == "session.shutdown":
            usage = summed((model["usage"] for model in data["modelMetrics"].values()), _COUNTS)
            result = {"agentMetrics": data["agentMetrics"], "usage": usage}
            yield line | {"type": "session.result", "data": result}
