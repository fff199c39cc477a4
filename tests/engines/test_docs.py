"""The examples in docs/harness.md, run as written against the real engines."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

from aw_contract.engines import COPILOT_NODE_HANDLER, PI_EXTENSION
from aw_contract.engines.support import engines_report
from tests.engines.artifacts import publish
from tests.engines.hosts import copilot_child, pi_child, pi_with_delegation
from tests.engines.sandbox import ROOT

PAGE = (ROOT / "docs" / "harness.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)
PROGRAMS = [(language, text) for language, text in BLOCKS if language in ("python", "js")]
CONSOLE = "".join(text for language, text in BLOCKS if language == "console")
# The page's prompts become the markers that tell the mock who is calling.
MARKERS = {"Summarise the repository": "[[root]]", "Find the tests": "[[child]]"}

MAIN = ("root", "main")
SCOUT = ("child", "subagent/scout")
EXPLORES = (
    {"root": [[copilot_child("explore", "child")]]},
    [MAIN, ("child", "subagent/explore"), MAIN],
)
# For each program in the page's order: the mock's script, and every request that must follow.
EXPECTED = {
    "pi": ({}, [MAIN]),
    "pi-child": ({}, [SCOUT]),
    "pi-sdk": ({}, [MAIN, SCOUT]),
    "copilot-sdk": EXPLORES,
    "copilot-sdk-node": EXPLORES,
    "main-only": ({}, [MAIN, MAIN, MAIN]),
}


@pytest.mark.parametrize(
    ("program", "expected"), list(zip(PROGRAMS, EXPECTED.values(), strict=True)), ids=EXPECTED
)
def test_a_program_sends_the_labels_that_the_page_promises(sandbox, request, program, expected):
    (language, text), (script, requests) = program, expected
    if "copilot_sdk" in text:
        request.getfixturevalue("copilot_sdk")
    for prompt, marker in MARKERS.items():
        text = text.replace(prompt, marker)
    for module in (PI_EXTENSION, COPILOT_NODE_HANDLER):
        shutil.copy(module, sandbox.work)
    # Codex wants a repository.
    sandbox.run(["git", "init"])
    runner, name = {"python": (sys.executable, "example.py"), "js": ("node", "example.mjs")}[
        language
    ]

    run = sandbox.run([runner, sandbox.write(f"work/{name}", text)], script)

    assert [(each["agent"], each["label"]) for each in run.requests] == requests


def test_the_engines_page_and_the_command_list_the_same_evidence():
    engines = engines_report()["engines"]
    everyone = ", ".join(engine["name"] for engine in engines)
    page = (ROOT / "docs" / "engines.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| ([^|]+) \| `([\w-]+)` \| `([\w-]+)` \|", page, re.MULTILINE)

    assert {
        (name, needs, evidence)
        for names, needs, evidence in rows
        for name in names.replace("Any", everyone).split(", ")
    } == {
        (engine["name"], source["needs"], source["evidence"])
        for engine in engines
        for source in engine["without_header"]
    }


def test_the_commands_print_what_the_page_shows(sandbox):
    launch = pi_with_delegation(sandbox, None, ["-p", "[[root]]"])
    run = sandbox.launch("pi", launch, {"root": [[pi_child("scout", "child")]]})
    publish(run.records, sandbox.work / "run")
    commands = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", CONSOLE, re.MULTILINE)
    assert len(commands) == CONSOLE.count("$ ")

    for command, shown in commands:
        line = command.replace("aw-contract", f"{shlex.quote(sys.executable)} -m aw_contract")
        printed = subprocess.check_output(line, shell=True, cwd=sandbox.work, text=True)
        pattern = ".*".join(map(re.escape, shown.split("...\n")))
        assert re.fullmatch(pattern, printed, re.DOTALL), (command, printed)
