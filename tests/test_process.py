"""However the command's process ends, it says so and leaves nothing behind."""

import os
import resource
import signal
import subprocess
import sys

import pytest

from tests.builders import EXAMPLE_RUN, RAW

COMMAND = [sys.executable, "-m", "aw_contract"]
# Each worker says that it is at work, and then never finishes.
ENDLESS_WORK = """
import os, signal
from aw_contract.cli.process import guarded_process
from aw_contract.parallel import map_in_order

def work(item):
    os.write(1, b"x")
    signal.pause()

with guarded_process():
    list(map_in_order(work, range(16), 2, None))
"""


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_workers_end_with_their_parent(number):
    with subprocess.Popen([sys.executable, "-c", ENDLESS_WORK], stdout=subprocess.PIPE) as process:
        assert process.stdout.read(2) == b"xx"
        process.send_signal(number)
        # The pipe ends only when every worker has.
        assert process.communicate(timeout=60)[0] == b""
    assert process.returncode == -number


def test_sigterm_leaves_no_half_written_file(tmp_path):
    command = [*COMMAND, "project", "-", "--output", tmp_path / "out.jsonl"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        # More than a pipe holds, so the command is at work when this returns.
        process.stdin.write((EXAMPLE_RUN / RAW).read_bytes() * 200)
        process.stdin.flush()
        process.terminate()
        assert process.wait() == -signal.SIGTERM
    assert list(tmp_path.iterdir()) == []


WRITERS = [
    ["schema", "session-event"],
    ["audit", EXAMPLE_RUN],
    ["logs", EXAMPLE_RUN, "--format", "json"],
    ["project", EXAMPLE_RUN / RAW],
    ["--help"],
]


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("arguments", WRITERS, ids=lambda arguments: arguments[0])
def test_output_that_does_not_fit_is_an_error(arguments, unbuffered, tmp_path):
    with (tmp_path / "out").open("w") as output:
        result = subprocess.run(
            [*COMMAND, *arguments],
            stdout=output,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
    assert result.returncode == 2
    assert result.stderr == b"aw-contract: the output cannot be written: File too large\n"


def with_output_closed(*arguments):
    return subprocess.run(
        [*COMMAND, *arguments], stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1)
    )


@pytest.mark.parametrize("arguments", WRITERS, ids=lambda arguments: arguments[0])
def test_a_closed_output_is_an_error(arguments):
    result = with_output_closed(*arguments)
    assert result.returncode == 2
    assert result.stderr == b"aw-contract: the output cannot be written: Bad file descriptor\n"


@pytest.mark.parametrize("arguments", ["diff 1.0.0 1.1.0", "collect - --into a.db"])
def test_a_current_folder_that_was_deleted_is_named_as_the_cause(arguments, tmp_path):
    result = subprocess.run(
        [*COMMAND, *arguments.split()],
        input=(EXAMPLE_RUN / RAW).read_bytes(),
        capture_output=True,
        cwd=tmp_path,
        preexec_fn=tmp_path.rmdir,
    )
    assert result.returncode == 2
    assert result.stderr == b"aw-contract: the current folder: No such file or directory\n"


def test_a_closed_output_that_is_not_needed_is_no_error(tmp_path):
    assert with_output_closed("project", EXAMPLE_RUN / RAW, "-o", tmp_path / "out").returncode == 0
    assert (tmp_path / "out").read_text().count("\n") == 9
