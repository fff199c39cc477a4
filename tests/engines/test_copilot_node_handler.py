"""The Node handler's decisions, in orders that the real runtime cannot be made to produce."""

import json

import pytest

from aw_contract.engines import COPILOT_NODE_HANDLER
from tests.spec_text import results_giving

PRELUDE = f"""
import {{ setImmediate as letOthersRun }} from "node:timers/promises";
import {{ callerHandler }} from {json.dumps(COPILOT_NODE_HANDLER.as_uri())};

// Returns what the SDK's own class would send.
class Base {{
  sendRequest(request) {{ return request.headers; }}
  openWebSocket(context) {{ return context.headers; }}
}}
const MAIN = {{ sessionId: "session", agentId: "session" }};
const CHILD = {{ sessionId: "session", agentId: "child", parentAgentId: "session" }};
const started = (agentId, agentName) => ({{
  type: "subagent.started", agentId, data: {{ agentName }}
}});
async function label(handler, context) {{
  const request = new Request("http://localhost", {{ headers: {{ "X-AWF-Caller": "fixed" }} }});
  return (await handler.sendRequest(request, context)).get("x-awf-caller");
}}
"""
CONTEXT_KEYS = {
    "session_id": "sessionId",
    "agent_id": "agentId",
    "parent_agent_id": "parentAgentId",
    "transport": "transport",
}


def run_node(sandbox, body):
    """What a function with this body returns, and what Node wrote to standard error."""
    program = f"{PRELUDE} console.log(JSON.stringify(await (async () => {{ {body} }})()));"
    run = sandbox.run(["node", "--input-type=module", "-e", program])
    return json.loads(run.stdout), run.stderr


@pytest.mark.requirement("harness-unknown-caller", "harness-copilot-sdk")
def test_only_the_sessions_root_is_main(sandbox):
    body = """
    const handler = callerHandler(Base, { waitSeconds: 0 });
    const others = [{}, { sessionId: "session" }, { ...MAIN, agentId: "stranger" }];
    const contexts = [MAIN, ...others, { ...MAIN, parentAgentId: "other" }];
    return Promise.all(contexts.map((context) => label(handler, context)));
    """
    assert run_node(sandbox, body)[0] == ["main", None, None, None, None]


@pytest.mark.requirement("harness-copilot-sdk-wait")
def test_a_request_waits_for_its_own_event_and_holds_up_no_other(sandbox):
    # A timer that outlived its wait would keep Node from exiting.
    body = """
    const handler = callerHandler(Base, { waitSeconds: 600 });
    const order = [];
    const waiting = [1, 2].map(async () => order.push(await label(handler, CHILD)));
    handler.listener()(started("sibling", "writer"));
    await letOthersRun();
    order.push(await label(handler, MAIN));
    handler.listener()(started("child", "scout"));
    await Promise.all(waiting);
    return order;
    """
    assert run_node(sandbox, body) == (["main", "subagent/scout", "subagent/scout"], "")


@pytest.mark.requirement("harness-copilot-sdk-wait")
def test_a_child_waits_once_and_a_late_event_still_names_it(sandbox):
    body = """
    const handler = callerHandler(Base, { waitSeconds: 0.01 });
    const early = [await label(handler, CHILD), await label(handler, CHILD)];
    handler.listener()(started("child", "scout"));
    return [...early, await label(handler, CHILD)];
    """
    labels, stderr = run_node(sandbox, body)

    assert labels == [None, None, "subagent/scout"]
    assert stderr.count("goes unlabelled") == 1


def test_a_failing_callback_does_not_lose_the_name(sandbox):
    body = """
    const handler = callerHandler(Base, { waitSeconds: 0 });
    try {
      handler.listener(() => JSON.parse("{"))(started("child", "scout"));
    } catch (error) {
      return [error.name, await label(handler, CHILD)];
    }
    """
    assert run_node(sandbox, body)[0] == ["SyntaxError", "subagent/scout"]


@pytest.mark.requirement("harness-fixed-header", "limit-copilot-sdk")
def test_a_websocket_carries_no_label(sandbox):
    body = """
    const headers = { "X-AWF-Caller": ["main"], "x-kept": ["1"] };
    return callerHandler(Base).openWebSocket({ ...MAIN, transport: "websocket", headers });
    """
    assert run_node(sandbox, body)[0] == {"x-kept": ["1"]}


@pytest.mark.requirement("harness-copilot-sdk-wait")
def test_the_wait_must_have_a_bound_and_the_base_must_be_a_handlers_class(sandbox):
    body = """
    const waits = [-1, Infinity, NaN, "5", 1e7].map((waitSeconds) => [Base, { waitSeconds }]);
    return [...waits, [], [new Base()]].map((args) => {
      try { callerHandler(...args); } catch (error) { return error.message.split(" ")[0]; }
    });
    """
    assert run_node(sandbox, body)[0] == ["waitSeconds"] * 5 + ["callerHandler"] * 2


@pytest.mark.parametrize("example", results_giving("label"), ids=str)
def test_request_example(example, sandbox):
    case = example.given
    context = {CONTEXT_KEYS[key]: value for key, value in case["context"].items()}
    body = f"""
    const [context, name] = {json.dumps([context, case.get("started")])};
    const handler = callerHandler(Base, {{ waitSeconds: 600 }});
    if (context.transport === "websocket") {{
      const headers = {{ "x-awf-caller": ["main"] }};
      return handler.openWebSocket({{ ...context, headers }})["x-awf-caller"]?.[0] ?? null;
    }}
    const sending = label(handler, context);
    await letOthersRun();
    if (name) handler.listener()(started(context.agentId, name));
    return sending;
    """
    assert run_node(sandbox, body)[0] == example.gives["label"]
