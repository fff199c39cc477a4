"""The least of the three model APIs that an engine accepts."""

import json


def user_text(body):
    """What the agent was asked, without its own tool calls and their results."""
    for message in body.get("messages") or body.get("input") or []:
        if message.get("role") == "user" or message.get("type") == "agent_message":
            content = message["content"]
            for part in [{"text": content}] if isinstance(content, str) else content:
                yield part.get("text") or part.get("encrypted_content") or ""


def answer(path, body, head, counts, calls, text):
    """The content type and body of a reply: `calls` by their ids, or without any, `text`.

    `head` is the reply's id and model.
    """
    api = next(api for ending, api in _APIS.items() if path.partition("?")[0].endswith(ending))
    whole, events = api(head, counts, calls, text)
    if not body.get("stream"):
        return "application/json", json.dumps(whole)
    return "text/event-stream", "".join(map(_frame, events))


def _frame(event):
    if isinstance(event, str):
        return f"data: {event}\n\n"
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"


def _chat_completions(head, counts, calls, text):
    tool_calls = [
        {
            "index": index,
            "id": id,
            "type": "function",
            "function": {"name": call["name"], "arguments": json.dumps(call["arguments"])},
        }
        for index, (id, call) in enumerate(calls.items())
    ]
    message = {"role": "assistant", **({"tool_calls": tool_calls} if calls else {"content": text})}
    finish = {"index": 0, "finish_reason": "tool_calls" if calls else "stop"}
    usage = {
        "prompt_tokens": counts.input_tokens,
        "prompt_tokens_details": {"cached_tokens": counts.cache_read_tokens},
        "completion_tokens": counts.output_tokens,
        "total_tokens": counts.input_tokens + counts.output_tokens,
    }
    whole = {**head, "object": "chat.completion", "created": 0, "usage": usage}
    chunk = {**head, "object": "chat.completion.chunk", "created": 0}
    return {**whole, "choices": [{**finish, "message": message}]}, [
        {**chunk, "choices": [{"index": 0, "delta": message}]},
        {**chunk, "choices": [{**finish, "delta": {}}], "usage": usage},
        "[DONE]",
    ]


def _response_item(id, call):
    item = {**call, "id": f"fc_{id}", "call_id": id}
    if "input" in call:
        return {**item, "type": "custom_tool_call"}
    return {**item, "type": "function_call", "arguments": json.dumps(call["arguments"])}


def _responses(head, counts, calls, text):
    items = [_response_item(id, call) for id, call in calls.items()] or [
        {
            "type": "message",
            "id": f"msg_{head['id']}",
            "role": "assistant",
            "status": "completed",
            "content": [{"type": "output_text", "text": text, "annotations": []}],
        }
    ]
    usage = {
        "input_tokens": counts.input_tokens,
        "input_tokens_details": {"cached_tokens": counts.cache_read_tokens},
        "output_tokens": counts.output_tokens,
        "total_tokens": counts.input_tokens + counts.output_tokens,
    }
    whole = {**head, "object": "response", "status": "completed", "output": items, "usage": usage}
    return whole, [
        {"type": "response.created", "response": {**whole, "status": "in_progress", "output": []}},
        *(
            {"type": f"response.output_item.{stage}", "output_index": index, "item": item}
            for index, item in enumerate(items)
            for stage in ("added", "done")
        ),
        {"type": "response.completed", "response": whole},
    ]


def _block_events(index, block):
    if block["type"] == "text":
        empty, delta = {"text": ""}, {"type": "text_delta", "text": block["text"]}
    else:
        empty = {"input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
    yield {"type": "content_block_start", "index": index, "content_block": block | empty}
    yield {"type": "content_block_delta", "index": index, "delta": delta}
    yield {"type": "content_block_stop", "index": index}


def _messages(head, counts, calls, text):
    blocks = [
        {"type": "tool_use", "id": id, "name": call["name"], "input": call["arguments"]}
        for id, call in calls.items()
    ] or [{"type": "text", "text": text}]
    stop = {"stop_reason": "tool_use" if calls else "end_turn"}
    # A stream has the input counts at its start, and the true output count only at its end.
    usage = {
        "input_tokens": counts.input_tokens,
        "cache_read_input_tokens": counts.cache_read_tokens,
        "cache_creation_input_tokens": counts.cache_write_tokens,
        "output_tokens": 1,
    }
    output = {"output_tokens": counts.output_tokens}
    start = {**head, "type": "message", "role": "assistant", "content": [], "usage": usage}
    return {**start, **stop, "content": blocks, "usage": usage | output}, [
        {"type": "message_start", "message": start},
        *(event for index, block in enumerate(blocks) for event in _block_events(index, block)),
        {"type": "message_delta", "delta": stop, "usage": output},
        {"type": "message_stop"},
    ]


_APIS = {"/chat/completions": _chat_completions, "/responses": _responses, "/messages": _messages}
