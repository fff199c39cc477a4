"""A typed Python program runs, and both type checkers accept it."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.builders import ROOT, event, record, subagent, usage_event, write_run


@pytest.fixture
def program(tmp_path):
    """Outside the checkout, so that the checkers see the package as a user's would."""
    return Path(shutil.copy(Path(__file__).with_name("typed.py"), tmp_path))


def python(*arguments, cwd):
    return subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True)


def test_the_program_runs(program):
    records = [record(1, **subagent("reader")), record(2)]
    events = [*map(usage_event, records), event("made.up", {"note": "new"})]
    done = python(program, write_run(program.parent / "run", records, events), cwd=program.parent)
    assert done.stdout == "['subagent/reader'] ['new'] ['r1', 'r2']\n", done.stderr


def test_mypy_accepts_it(program, dev_extra):
    done = python("-m", "mypy", "--strict", program, cwd=program.parent)
    assert done.returncode == 0, done.stdout + done.stderr


def test_pyright_accepts_it(program, node_tool):
    # pyright does not join a package's two folders, so they are laid out as a wheel has them.
    for folder in ("src", "generated"):
        shutil.copytree(ROOT / folder, program.with_name("installed"), dirs_exist_ok=True)
    program.with_name("pyrightconfig.json").write_text('{"extraPaths": ["installed"]}')
    options = ("--warnings", "--pythonpath", sys.executable)
    done = node_tool("pyright", *options, program, cwd=program.parent)
    assert done.returncode == 0, done.stdout + done.stderr
