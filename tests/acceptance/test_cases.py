"""The cases that lie beside the real runs, each run by their own runner."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "kind", ["runs", "whole", "callers", "spend", "diff", "gates", "labels", "review", "costs"]
)
def test_every_case_holds(corpus, kind):
    runner, command = (
        corpus.parent / "tools/check_cases.py",
        Path(sys.executable).with_name("aw-contract"),
    )
    arguments = [sys.executable, runner, "--command", command, corpus.parent / "cases" / kind]
    result = subprocess.run(arguments, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
