"""A program that follows the manual of a released package keeps working."""

import json
import re
import shutil
import sys
from pathlib import Path

import click
import pytest

from aw_contract.cli import main
from tests.builders import ROOT
from tests.test_docs import blocks, run_in

RELEASES = pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("[0-9]*")), ids=lambda folder: folder.name
)


@RELEASES
def test_commands_keep_their_status_and_programs_run(release, tmp_path):
    for name in ("examples", "schemas"):
        shutil.copytree(ROOT / name, tmp_path / name)
    (_, commands), *programs = blocks(release / "manual.md")
    shown = re.findall(r"^\$ ((?:.*\\\n)*.*)\n([0-9]+)$", commands, re.M)
    assert len(shown) == commands.count("$ aw-contract")
    for command, status in shown:
        result = run_in(tmp_path, "bash", "-c", command)
        assert result.returncode == int(status), f"$ {command}\n{result.stdout}"
    for _, program in programs:
        result = run_in(tmp_path, sys.executable, "-c", program)
        assert result.returncode == 0, result.stdout


@RELEASES
def test_every_flag_and_choice_of_its_help_is_still_there(release):
    for command, flags in json.loads((release / "flags.json").read_bytes()).items():
        parameters = main.get_command(click.Context(main), command).params
        now = {flag: each.type for each in parameters for flag in each.opts}
        for flag, choices in flags.items():
            assert set(choices) <= set(getattr(now[flag], "choices", choices)), (command, flag)
