"""The Copilot SDK for Node: one label for each request, sent by the handler beside this file."""

from pathlib import Path

COPILOT_NODE_HANDLER = Path(__file__).with_name("copilot_caller.mjs")
