"""Made-up events of Pi and Copilot."""

from tests.builders import at, event

HAIKU = "claude-haiku-4-5-20251001"


def init(engine, session_id="s1"):
    return event("session.init", {"sourceEngine": engine, "sessionId": session_id})


def lifecycle(step, name, agent_id=None, **data):
    return event(f"subagent.{step}", {"agentName": name, **data}, agentId=agent_id or name)


def child_request(name, raw, second=None):
    """Pi's account of the request that the proxy recorded as `raw`."""
    data = {
        "model": raw["model"],
        "inputTokens": raw["input_tokens"],
        "outputTokens": raw["output_tokens"],
        "cacheReadTokens": raw["cache_read_tokens"],
        "cacheWriteTokens": raw["cache_write_tokens"],
    }
    timestamp = raw["timestamp"] if second is None else at(second)
    return lifecycle("request", name, **data) | {"timestamp": timestamp}


def snapshot(**agents):
    """Copilot's metrics, from each agent's requests, input tokens and credits."""
    metrics = {
        name: {
            **({} if name == "main" else {"agentName": name}),
            "totalNanoAiu": round(credits * 1e9),
            "modelMetrics": {
                "m": {"requests": {"count": requests}, "usage": {"inputTokens": tokens}}
            },
        }
        for name, (requests, tokens, credits) in agents.items()
    }
    return event("session.result", {"agentMetrics": metrics})
