"""Codex's `exec --json`, which has the main thread alone. Delegation is an ordinary tool call."""

from tests.engines.collector.events import event, renamed

_COUNTS = {
    "inputTokens": "input_tokens",
    "outputTokens": "output_tokens",
    "cacheReadInputTokens": "cached_input_tokens",
    "cacheCreationInputTokens": "cache_write_input_tokens",
}
_TOOL_EVENTS = {"item.started": "tool.execution_start", "item.completed": "tool.execution_complete"}


def convert(lines):
    engine = {"sourceEngine": "codex"}
    for line in lines:
        type, item = line["type"], line.get("item", {})
        if type == "thread.started":
            yield event("session.init", engine | {"sessionId": line["thread_id"]})
        elif type == "turn.completed":
            yield event("session.result", engine | {"usage": renamed(line["usage"], _COUNTS)})
        elif item.get("type") == "agent_message":
            yield event("assistant.message", {"content": item["text"]})
        elif item.get("type") in ("collab_tool_call", "command_execution"):
            tool = {"toolCallId": item["id"], "toolName": item.get("tool", "bash")}
            yield event(_TOOL_EVENTS[type], tool)
