"""The handler's decisions, in orders that the real runtime cannot be made to produce at will."""

import asyncio
import subprocess
import sys
import uuid

import pytest

from tests.spec_text import results_giving

MAIN = {"session_id": "session", "agent_id": "session"}
CHILD = {"session_id": "session", "agent_id": "child", "parent_agent_id": "session"}


@pytest.fixture
def sdk(copilot_sdk, monkeypatch):
    """The SDK, with a base handler that returns each request where it would send it."""
    import copilot

    async def keep(_handler, request, _context):
        return request

    monkeypatch.setattr(copilot.CopilotRequestHandler, "send_request", keep)
    return copilot


@pytest.fixture
def new_handler(sdk):
    from aw_contract.engines.copilot_sdk import CallerHandler

    return CallerHandler


def context(**fields):
    from copilot import CopilotRequestContext

    fields = {"transport": "http", "headers": {}, "cancel_event": asyncio.Event(), **fields}
    return CopilotRequestContext(request_id="1", url="http://localhost", **fields)


def started(agent_id, name):
    from copilot.session_events import SessionEvent

    data = {"toolCallId": "1", "agentName": name, "agentDisplayName": "A", "agentDescription": "A"}
    envelope = {"id": str(uuid.uuid4()), "timestamp": "2026-01-01T00:00:00Z", "agentId": agent_id}
    return SessionEvent.from_dict({**envelope, "type": "subagent.started", "data": data})


async def label(handler, ids):
    import httpx

    request = httpx.Request("POST", "http://localhost", headers=[("X-AWF-Caller", "fixed")] * 2)
    sent = await handler.send_request(request, context(**ids))
    return sent.headers.get("x-awf-caller")


async def let_others_run():
    for _ in range(10):
        await asyncio.sleep(0)


@pytest.mark.requirement("harness-unknown-caller", "harness-copilot-sdk")
@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        (MAIN, "main"),
        ({}, None),
        ({"session_id": "session"}, None),
        ({"session_id": "session", "agent_id": "stranger"}, None),
        (MAIN | {"parent_agent_id": "other"}, None),
    ],
)
def test_only_the_sessions_root_is_main(new_handler, ids, expected):
    assert asyncio.run(label(new_handler(wait_seconds=0), ids)) == expected


@pytest.mark.requirement("harness-copilot-sdk-wait")
def test_a_request_waits_for_its_own_event_and_holds_up_no_other(new_handler):
    async def scenario():
        handler = new_handler(wait_seconds=600)
        waiting = asyncio.create_task(label(handler, CHILD))
        handler.listener()(started("sibling", "writer"))
        await let_others_run()
        assert await label(handler, MAIN) == "main"
        assert not waiting.done()
        handler.listener()(started("child", "scout"))
        return await waiting

    assert asyncio.run(scenario()) == "subagent/scout"


@pytest.mark.requirement("harness-copilot-sdk-wait")
def test_a_child_waits_once_and_a_late_event_still_names_it(new_handler, caplog):
    async def scenario():
        handler = new_handler(wait_seconds=0.01)
        early = [await label(handler, CHILD), await label(handler, CHILD)]
        handler.listener()(started("child", "scout"))
        return [*early, await label(handler, CHILD)]

    assert asyncio.run(scenario()) == [None, None, "subagent/scout"]
    assert [record.levelname for record in caplog.records] == ["WARNING"]


def test_a_failing_callback_does_not_lose_the_name(new_handler):
    handler = new_handler(wait_seconds=0)

    with pytest.raises(ZeroDivisionError):
        handler.listener(lambda _event: 1 / 0)(started("child", "scout"))

    assert asyncio.run(label(handler, CHILD)) == "subagent/scout"


@pytest.mark.requirement("harness-fixed-header", "limit-copilot-sdk")
def test_a_websocket_carries_no_label(new_handler):
    headers = {"X-AWF-Caller": ["main"], "x-kept": ["1"]}
    socket = context(**MAIN, transport="websocket", headers=headers, _bridge=object())

    unopened = asyncio.run(new_handler().open_websocket(socket))

    assert unopened.context.headers == {"x-kept": ["1"]}


@pytest.mark.requirement("harness-copilot-sdk-wait")
@pytest.mark.parametrize("seconds", [-1, float("inf"), float("nan")])
def test_the_wait_must_have_a_bound(new_handler, seconds):
    with pytest.raises(ValueError, match="finite"):
        new_handler(wait_seconds=seconds)


@pytest.mark.parametrize("example", results_giving("label"), ids=str)
def test_request_example(example, new_handler):
    case = example.given
    ids = case["context"]

    async def scenario():
        handler = new_handler(wait_seconds=600)
        if ids.get("transport") == "websocket":
            socket = context(**ids, headers={"x-awf-caller": "main"}, _bridge=object())
            return (await handler.open_websocket(socket)).context.headers.get("x-awf-caller")
        sending = asyncio.create_task(label(handler, ids))
        await let_others_run()
        if "started" in case:
            handler.listener()(started(ids["agent_id"], case["started"]))
        return await sending

    assert asyncio.run(scenario()) == example.gives["label"]


def test_without_the_extra_only_the_handler_fails_and_says_what_to_install():
    program = """
import sys
sys.modules["copilot"] = None
import aw_contract.cli.commands.engines
try:
    import aw_contract.engines.copilot_sdk
except ImportError as error:
    print(error)
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)

    assert "install aw-contract with its [copilot] extra" in printed
