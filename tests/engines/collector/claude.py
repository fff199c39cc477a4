"""Claude Code's stream. The session drops each message's usage, and keeps each child's sum."""

from collections import defaultdict

from tests.engines.collector.events import event, renamed, summed

_COUNTS = {
    "inputTokens": "input_tokens",
    "outputTokens": "output_tokens",
    "cacheReadInputTokens": "cache_read_input_tokens",
    "cacheCreationInputTokens": "cache_creation_input_tokens",
}
_STARTED = {
    "agentName": "subagent_type",
    "agentType": "subagent_type",
    "toolCallId": "tool_use_id",
    "spawnDepth": "spawn_depth",
    "parentId": "parent_task_id",
}
_COMPLETED = {
    "totalTokens": "total_tokens",
    "totalToolCalls": "tool_uses",
    "durationMs": "duration_ms",
}


def convert(lines):
    for line in lines:
        if converter := _CONVERTERS.get(line.get("subtype") if _is_system(line) else line["type"]):
            yield from converter(line)
    yield from _child_results(lines)


def _is_system(line):
    return line["type"] == "system"


def _init(line):
    data = {"sourceEngine": "claude", "model": line["model"], "sessionId": line["session_id"]}
    yield event("session.init", data)


def _task_started(line):
    mode = {"executionMode": "background" if line["is_backgrounded"] else "sync"}
    yield event("subagent.started", renamed(line, _STARTED) | mode, agentId=line["task_id"])


def _task_notification(line):
    data = renamed(line["usage"], _COMPLETED) | {"toolCallId": line["tool_use_id"]}
    yield event("subagent.completed", data, agentId=line["task_id"])


def _tool_result(line):
    result = line.get("tool_use_result")
    if isinstance(result, dict) and "resolvedModel" in result:
        data = {"model": result["resolvedModel"]}
        yield event("subagent.configured", data, agentId=result["agentId"])


def _assistant(line):
    message = line["message"]
    envelope = {"timestamp": line["timestamp"], "agentId": line.get("agent_id")}
    context = {
        "messageId": message["id"],
        "model": message["model"],
        "parentToolUseId": line["parent_tool_use_id"],
    }
    for block in message["content"]:
        if block["type"] == "text":
            yield event("assistant.message", context | {"content": block["text"]}, **envelope)
        else:
            tool = {"toolCallId": block["id"], "toolName": block["name"], "input": block["input"]}
            yield event("tool.execution_start", context | tool, **envelope)


def _result(line):
    totals = {"numTurns": line["num_turns"], "totalCostUsd": line["total_cost_usd"]}
    yield event("session.result", totals | _usage([line["usage"]]))


def _child_results(lines):
    children = defaultdict(dict)
    for line in lines:
        if line["type"] == "assistant" and line["parent_tool_use_id"]:
            child = line["agent_id"], line["parent_tool_use_id"]
            children[child][line["message"]["id"]] = line["message"]["usage"]
    for (agent_id, call_id), usages in children.items():
        data = {"parentToolUseId": call_id} | _usage(usages.values())
        yield event("session.result", data, agentId=agent_id)


def _usage(usages):
    usage = summed(usages, _COUNTS) | {"inputTokensIncludeCache": False}
    return {"sourceEngine": "claude", "usage": usage}


_CONVERTERS = {
    "init": _init,
    "task_started": _task_started,
    "task_notification": _task_notification,
    "user": _tool_result,
    "assistant": _assistant,
    "result": _result,
}
