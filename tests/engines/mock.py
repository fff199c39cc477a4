"""A scripted model server that stands where the AWF proxy would.

Each agent's prompt holds a marker, `[[its-id]]`, so the server knows a request's true caller
without the header. A script maps an id to that agent's turns, each a list of tool calls.

Nothing here comes from the package under test, or a fault in it would be on both sides of a check.
"""

import json
import re
import threading
import time
import uuid
from contextlib import suppress
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.engines import wire
from tests.engines.counts import conversation

# The namespace is private, so the port is always free.
ADDRESS = ("127.0.0.1", 18080)
URL = "http://{}:{}".format(*ADDRESS)
CLASSIFIER = "classifier"
CREDITS_PER_REQUEST = 0.25

_MARKER = re.compile(r"\[\[([a-z0-9-]+)\]\]")
_LABEL = re.compile(r"main|subagent/(?P<name>[\w.:/-]{1,119})", re.ASCII)


class Mock(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, script, twins):
        """Every request has its own counts, except that the `twins` get the same, turn by turn."""
        super().__init__(ADDRESS, _Handler)
        self.script = script
        self._seeds = dict.fromkeys(twins, "twins")
        self._conversations = {}
        self.requests = []
        self.records = []
        self._arrived = threading.Condition()

    def serve(self, path, headers, body):
        """The reply's headers and text."""
        started = time.monotonic()
        # AWF records its own id, and not the provider's in the reply's body.
        request_id, reply_id = str(uuid.uuid4()), f"reply_{uuid.uuid4().hex}"
        asked = "\n".join(wire.user_text(body))
        agent = _true_caller(asked, body)
        sent = headers.get_all("x-awf-caller")
        # Joined as Node joins a repeated header.
        label = None if sent is None else ", ".join(sent)
        with self._arrived:
            self.requests.append(
                {
                    "request_id": request_id,
                    "reply_id": reply_id,
                    "agent": agent,
                    "label": label,
                    "path": path,
                    "headers": {name.lower(): value for name, value in headers.items()},
                    "body": body,
                }
            )
            counts = self._next_counts(agent, path)
            self._arrived.notify_all()
        calls = {} if _is_compaction(headers, asked) else self._next_calls(agent, json.dumps(body))
        head = {"id": reply_id, "model": _served(body["model"])}
        content_type, text = wire.answer(path, body, head, counts, calls, "Done.")
        with self._arrived:
            self.records.append(
                {
                    **_record(request_id, path, body, time.monotonic() - started),
                    **counts._asdict(),
                    **_caller_fields(agent, label),
                    "ai_credits_total": CREDITS_PER_REQUEST * (len(self.records) + 1),
                }
            )
        return {"content-type": content_type, "x-request-id": request_id}, text

    def _next_counts(self, agent, path):
        seed = self._seeds.get(agent, str(agent))
        return next(self._conversations.setdefault(agent, conversation(seed, path)))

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
    accepted = _LABEL.fullmatch(label or "")
    if not accepted:
        return {}
    if name := accepted["name"]:
        return {"purpose": "subagent", "agent_name": name, "caller_source": "caller_header"}
    return {"purpose": "agent", "caller_source": "caller_header"}


def _served(model):
    """A provider answers with a dated id, and that is the one that AWF records."""
    return f"{model}-20260101" if model.startswith("claude") else f"{model}-2026-01-01"


def _record(request_id, path, body, seconds):
    return {
        "_schema": "token-usage/v0.28.70",
        "timestamp": datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        "event": "token_usage",
        "request_id": request_id,
        "provider": "anthropic" if "/messages" in path else "openai",
        "model": _served(body["model"]),
        "path": path,
        "status": 200,
        "streaming": bool(body.get("stream")),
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
        headers, text = self.server.serve(self.path, self.headers, json.loads(body))
        self.send_response(200)
        for name, value in headers.items():
            self.send_header(name, value)
        self.send_header("content-length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def do_GET(self):
        self.send_error(404)

    def log_message(self, *_):
        pass
