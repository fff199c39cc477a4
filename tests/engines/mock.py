"""A scripted model server that stands where the AWF proxy would.

Each agent's prompt holds a marker, `[[its-id]]`, so the server knows a request's true caller
without the header. A script maps an id to that agent's turns, each a list of tool calls.
"""

import json
import re
import threading
import time
import uuid
from contextlib import suppress
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aw_contract.caller import HEADER_NAME, parse_header
from tests.engines import wire

# The namespace is private, so the port is always free.
ADDRESS = ("127.0.0.1", 18080)
URL = "http://{}:{}".format(*ADDRESS)
CLASSIFIER = "classifier"
CREDITS_PER_REQUEST = 0.25

_MARKER = re.compile(r"\[\[([a-z0-9-]+)\]\]")


class Mock(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, script):
        super().__init__(ADDRESS, _Handler)
        self.script = script
        self.requests = []
        self.records = []
        self._arrived = threading.Condition()

    def serve(self, path, headers, body):
        started = time.monotonic()
        asked = "\n".join(wire.user_text(body))
        agent = _true_caller(asked, body)
        sent = headers.get_all(HEADER_NAME)
        # Joined as Node joins a repeated header.
        label = None if sent is None else ", ".join(sent)
        with self._arrived:
            self.requests.append(
                {
                    "agent": agent,
                    "label": label,
                    "path": path,
                    "headers": {name.lower(): value for name, value in headers.items()},
                    "body": body,
                }
            )
            self._arrived.notify_all()
        calls = {} if _is_compaction(headers, asked) else self._next_calls(agent, json.dumps(body))
        request_id = str(uuid.uuid4())
        reply = wire.answer(path, body, request_id, calls, "Done.")
        with self._arrived:
            self.records.append(
                {
                    **_record(request_id, path, body, time.monotonic() - started),
                    **_caller_fields(agent, label),
                    "ai_credits_total": CREDITS_PER_REQUEST * (len(self.records) + 1),
                }
            )
        return reply

    def _next_calls(self, agent, history):
        """The first turn whose calls the history lacks. A turn `{"await": id}` holds the reply."""
        awaited = set()
        calls = {}
        for number, turn in enumerate(self.script.get(agent, [])):
            if "await" in turn:
                awaited.add(turn["await"])
            elif f"call_{agent}_{number}_0" not in history:
                calls = {f"call_{agent}_{number}_{n}": call for n, call in enumerate(turn)}
                break
        with self._arrived:
            self._arrived.wait_for(lambda: awaited <= {each["agent"] for each in self.requests})
        return calls


def _true_caller(asked, body):
    # Copilot gives a sidekick the main agent's prompt, and a tool that only sidekicks have.
    if '"name": "send_inbox"' in json.dumps(body.get("tools")):
        return "sidekick"
    marker = _MARKER.search(asked)
    return marker and marker[1]


def _is_compaction(headers, asked):
    """Copilot's mark, or Pi's. Either rejects a tool call as the answer."""
    return headers["x-interaction-type"] == "conversation-compaction" or "<conversation>" in asked


def _caller_fields(agent, label):
    if agent == CLASSIFIER:
        return {"purpose": "routing_classification", "caller_source": "awf"}
    caller = parse_header(label)
    return caller.record_fields() if caller else {}


def _record(request_id, path, body, seconds):
    return {
        "_schema": "token-usage/v0.28.70",
        "timestamp": datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        "event": "token_usage",
        "request_id": request_id,
        "provider": "anthropic" if "/messages" in path else "openai",
        "model": body["model"],
        "path": path,
        "status": 200,
        "streaming": bool(body.get("stream")),
        "input_tokens": wire.INPUT_TOKENS,
        "output_tokens": wire.OUTPUT_TOKENS,
        "cache_read_tokens": 0,
        "cache_write_tokens": 0,
        "duration_ms": round(seconds * 1000),
        "ai_credits_this_response": CREDITS_PER_REQUEST,
    }


class _Handler(BaseHTTPRequestHandler):
    def handle(self):
        # An engine may exit while a background child is still calling.
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        length = int(self.headers["content-length"])
        body = self.rfile.read(length)
        if len(body) < length:
            return
        content_type, text = self.server.serve(self.path, self.headers, json.loads(body))
        self.send_response(200)
        self.send_header("content-type", content_type)
        self.send_header("content-length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def do_GET(self):
        self.send_error(404)

    def log_message(self, *_):
        pass
