"""What each engine can attribute, and how to set it up."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any, Literal

from aw_contract.caller import HEADER_NAME
from aw_contract.contract import load_contract
from aw_contract.engines import without_header
from aw_contract.engines.claude import claude_launch
from aw_contract.engines.codex import codex_launch
from aw_contract.engines.copilot_cli import unchecked_main_only
from aw_contract.engines.launch import Launch
from aw_contract.engines.pi import pi_launch
from aw_contract.engines.without_header import WithoutHeader
from aw_contract.version import __version__


@dataclass(frozen=True)
class NodeSupport:
    """The Node SDK of an engine, and the request handler for it."""

    package: str
    tested_version: str
    javascript: str


@dataclass(frozen=True)
class Engine:
    """What can be labelled on one engine, and the version on which that was tested."""

    id: str
    name: str
    package: str
    tested_version: str
    labels: Literal["per-process", "per-request", "main-only"]
    setup: str
    python: tuple[str, ...]
    limits: tuple[str, ...]
    without_header: WithoutHeader
    program: str | None = None
    main_launch: Launch | None = None
    node: NodeSupport | None = None

    def as_json(self) -> dict[str, Any]:
        launch = self.main_launch
        return {
            "id": self.id,
            "name": self.name,
            "package": self.package,
            "tested_version": self.tested_version,
            "labels": self.labels,
            "names_subagents": self.labels != "main-only",
            "setup": self.setup,
            "python": "\n".join(self.python),
            "main_launch": launch
            and {"command": [self.program, *launch.args], "env": dict(launch.env)},
            "limits": list(self.limits),
            "node": self.node and asdict(self.node),
            "without_header": [asdict(source) for source in self.without_header.sources],
            "unverified": list(self.without_header.unverified),
        }


_MAIN_ONLY = "No header by default. The main-only launch turns delegation off, then sends main."
_PROMPT = ["-p", "PROMPT"]

ENGINES = (
    Engine(
        id="pi",
        name="Pi",
        package="@earendil-works/pi-coding-agent",
        tested_version="1.3.0",
        labels="per-process",
        setup="Load the extension and give each process its own name. Needs Node 22.19 or newer.",
        python=(
            "from aw_contract.engines import pi_launch",
            'launch = pi_launch(None, ["-p", "PROMPT"])  # or a sub-agent\'s name for None',
        ),
        program="pi",
        main_launch=pi_launch(None, _PROMPT, env={}),
        limits=(
            "A child is unlabelled unless its launcher names it with piLaunch or pi_launch.",
            "An in-process child needs callerExtension, and a bare Agent needs labelledStream.",
        ),
        without_header=without_header.PI,
    ),
    Engine(
        id="copilot-sdk",
        name="Copilot SDK",
        package="github-copilot-sdk",
        tested_version="1.0.16",
        labels="per-request",
        setup=(
            "Give the client the handler, and each session its listener. "
            "Python needs the copilot extra."
        ),
        python=(
            "from aw_contract.engines.copilot_sdk import CallerHandler",
            "handler = CallerHandler()",
            "client = CopilotClient(request_handler=handler)",
            "session = await client.create_session(on_event=handler.listener(your_callback))",
        ),
        node=NodeSupport(
            package="@github/copilot-sdk",
            tested_version="1.0.15",
            javascript=(
                "// path is the value of aw_contract.engines.COPILOT_NODE_HANDLER\n"
                "const { callerHandler } = await import(path);\n"
                "const handler = callerHandler(CopilotRequestHandler);\n"
                "const client = new CopilotClient({ requestHandler: handler });\n"
                "const session = await client.createSession({ onEvent: handler.listener() });"
            ),
        ),
        limits=(
            "A Copilot server accepts one request handler in its life. Restart it for each retry.",
            "WebSocket connections are unlabelled.",
        ),
        without_header=without_header.COPILOT_SDK,
    ),
    Engine(
        id="copilot-cli",
        name="Copilot CLI",
        package="@github/copilot",
        tested_version="1.0.92",
        labels="main-only",
        setup=_MAIN_ONLY,
        python=(
            "from aw_contract.engines import copilot_cli_launch",
            'launch = copilot_cli_launch(["-p", "PROMPT"], main_only=True)',
        ),
        program="copilot",
        main_launch=unchecked_main_only(_PROMPT, {}),
        limits=(
            "The header goes only to the provider in COPILOT_PROVIDER_BASE_URL.",
            "Refused with --available-tools, --assisted-approval, or a sidekick in the settings.",
        ),
        without_header=without_header.COPILOT_CLI,
    ),
    Engine(
        id="claude",
        name="Claude Code",
        package="claude-agent-sdk",
        tested_version="2.1.358",
        labels="main-only",
        setup=_MAIN_ONLY,
        python=(
            "from aw_contract.engines import claude_launch",
            'launch = claude_launch(["-p", "PROMPT"], main_only=True)',
        ),
        program="claude",
        main_launch=claude_launch(_PROMPT, main_only=True, env={}),
        limits=(
            "Refused with the Bash tool or a local MCP server: their processes inherit the header.",
            "Skills, slash commands and hooks are off.",
        ),
        without_header=without_header.CLAUDE,
    ),
    Engine(
        id="codex",
        name="Codex",
        package="openai-codex-cli-bin",
        tested_version="0.163.0",
        labels="main-only",
        setup=_MAIN_ONLY,
        python=(
            "from aw_contract.engines import codex_launch",
            'launch = codex_launch(["exec", "PROMPT"], main_only=True, provider="PROVIDER")',
        ),
        program="codex",
        main_launch=codex_launch(["exec", "PROMPT"], main_only=True, provider="PROVIDER", env={}),
        limits=(
            "PROVIDER is the id of the proxy's entry in model_providers.",
            "Refused for codex exec review and --approve-for-me: both run as sub-agents.",
        ),
        without_header=without_header.CODEX,
    ),
)


def engines_report(only: str | None = None) -> dict[str, Any]:
    """The report of `aw-contract engines`, for every engine or the one with that id."""
    return {
        "contract": load_contract().version,
        "package": __version__,
        "header": HEADER_NAME,
        "engines": [engine.as_json() for engine in ENGINES if only in (None, engine.id)],
    }
