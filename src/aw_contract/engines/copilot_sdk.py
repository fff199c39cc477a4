"""The Copilot SDK for Python: labels each request from the agent ids in its context."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace

from aw_contract.caller import HEADER_NAME, header_value
from aw_contract.engines.errors import MissingExtra

try:
    import httpx
    from copilot import CopilotRequestContext, CopilotRequestHandler, CopilotWebSocketHandler
    from copilot.session_events import SessionEvent, SubagentStartedData
except ImportError as error:
    raise MissingExtra("copilot", "github-copilot-sdk 1.0.16 or newer") from error

Listener = Callable[[SessionEvent], None]

_log = logging.getLogger(__name__)


class CallerHandler(CopilotRequestHandler):
    """Give this to the client as `request_handler`, and `listener()` to each session as `on_event`.

    A nested child's first request can come before the event that names it. Such a request waits
    for at most `wait_seconds`, then goes without a header.
    """

    def __init__(self, *, wait_seconds: float = 5.0) -> None:
        if not 0 <= wait_seconds < float("inf"):
            raise ValueError(f"wait_seconds must be finite and not negative, not {wait_seconds}")
        self._wait_seconds = wait_seconds
        # Kept after a child completes: a follow-up message wakes it under the same id.
        self._labels: dict[str, str | None] = {}
        self._waits: dict[str, asyncio.Event] = {}

    def listener(self, on_event: Listener | None = None) -> Listener:
        """An event callback that learns children's names, then passes every event to `on_event`."""

        def listen(event: SessionEvent) -> None:
            if isinstance(event.data, SubagentStartedData) and event.agent_id:
                self._labels[event.agent_id] = header_value(event.data.agent_name)
                self._waits.setdefault(event.agent_id, asyncio.Event()).set()
            if on_event is not None:
                on_event(event)

        return listen

    async def send_request(
        self, request: httpx.Request, ctx: CopilotRequestContext
    ) -> httpx.Response:
        # A provider's fixed header is the same for every agent, so it is never to be believed.
        request.headers.pop(HEADER_NAME, None)
        if value := await self._label(ctx):
            request.headers[HEADER_NAME] = value
        return await super().send_request(request, ctx)

    async def open_websocket(self, ctx: CopilotRequestContext) -> CopilotWebSocketHandler:
        # A connection has one set of headers, and nothing says that it has one caller.
        headers = {
            name: value for name, value in ctx.headers.items() if name.lower() != HEADER_NAME
        }
        return await super().open_websocket(replace(ctx, headers=headers))

    async def _label(self, ctx: CopilotRequestContext) -> str | None:
        if not ctx.agent_id:
            return None
        if ctx.parent_agent_id:
            await self._wait_for_name(ctx.agent_id)
        elif ctx.agent_id == ctx.session_id:
            return header_value(None)
        return self._labels.get(ctx.agent_id)

    async def _wait_for_name(self, agent_id: str) -> None:
        over = self._waits.setdefault(agent_id, asyncio.Event())
        try:
            async with asyncio.timeout(self._wait_seconds):
                await over.wait()
        except TimeoutError:
            # The child's later requests do not wait again.
            over.set()
            _log.warning(
                "No subagent.started event named agent %s, so it goes unlabelled. "
                "Does its session have on_event=handler.listener()?",
                agent_id,
            )
