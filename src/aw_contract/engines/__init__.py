"""Makes engines send `x-awf-caller`. A label is never wrong: an unknown caller sends none.

The handler for the Python Copilot SDK is in `aw_contract.engines.copilot_sdk`, which needs the
`copilot` extra.
"""

from aw_contract.engines.claude import claude_launch
from aw_contract.engines.codex import codex_launch
from aw_contract.engines.copilot_cli import copilot_cli_launch
from aw_contract.engines.copilot_node import COPILOT_NODE_HANDLER
from aw_contract.engines.errors import LaunchRefused, MissingExtra
from aw_contract.engines.launch import Launch
from aw_contract.engines.pi import PI_EXTENSION, pi_launch

__all__ = [
    "COPILOT_NODE_HANDLER",
    "PI_EXTENSION",
    "Launch",
    "LaunchRefused",
    "MissingExtra",
    "claude_launch",
    "codex_launch",
    "copilot_cli_launch",
    "pi_launch",
]
