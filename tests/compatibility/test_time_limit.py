"""A comparison ends when it is told to, says what is open, and leaves no process behind."""

import signal
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from aw_contract import diff
from aw_contract.compatibility import comparison, deadline
from aw_contract.errors import ContractError

STRING = {"type": "string"}
# Matching this value with this pattern backtracks for ever.
STALLING = {"const": "a" * 99 + "!"}, {"pattern": r"^(a+)+\1$"}


def expressions(extra):
    def member(number):
        fields = {"op": {"const": f"op{number}"}, "of": {"$ref": "#"}} | extra.get(number, {})
        return {"type": "object", "required": ["op"], "properties": fields}

    return {"oneOf": [member(number) for number in range(60)]}


def test_a_large_recursive_union_is_decided_within_the_step_limit(compared):
    result = compared(expressions({}), expressions({57: {"note": STRING}}))
    assert (result.bump, result.undecided) == ("minor", ())
    assert [change.message for change in result.changes] == [
        'new optional field: string, when op is "op57"'
    ]


def tasks(modes):
    def member(number):
        inputs = {f"input{number}.{each}": {"enum": ["on", "off"]} for each in range(5)}
        inputs |= {"mode": {"enum": modes}} if number == 7 else {}
        fields = {"task": {"const": f"task{number}"}, "inputs": {"properties": inputs}}
        return {"properties": fields}

    return {"type": "object", "anyOf": [member(number) for number in range(30)]}


def test_the_members_of_a_union_that_did_not_change_are_not_compared(compared, monkeypatch):
    visited, compare_at = [], comparison.compare_at
    monkeypatch.setattr(comparison, "compare_at", lambda at: visited.append(at) or compare_at(at))
    result = compared(tasks(["fast", "safe"]), tasks(["safe"]))
    assert (result.bump, result.undecided) == ("major", ())
    assert [(each.rule, each.pointer) for each in result.changes] == [
        ("enum-narrowed", "/inputs/mode")
    ]
    # Splitting on each of the 150 other inputs would take several positions for each.
    assert len(visited) < 150


@pytest.mark.parametrize("audience", ["writers", "readers"])
def test_whenever_time_runs_out_nothing_wrong_is_said(audience, monkeypatch):
    old = {"type": "object", "properties": {"a": {"maximum": 1}, "b": {}}}
    new = {"type": "object", "properties": {"a": {"maximum": 2}, "c": STRING}}
    [whole] = diff(old, new, audience=audience).schemas
    # This clock ticks once each time that it is read.
    monkeypatch.setattr(deadline, "time", SimpleNamespace(monotonic=count().__next__))
    monkeypatch.setattr("aw_contract.compatibility.validators.Validators.confirms", lambda *_: True)
    stages = set()
    for ticks in range(1, 5_000, 7):
        [part] = diff(old, new, audience=audience, time_limit=ticks).schemas
        stages.add(part.undecided)
        assert part.backward in (whole.backward, "unknown")
        assert part.forward in (whole.forward, "unknown")
        assert part.bump == (whole.bump if part.decided else "major")
        assert part.undecided or part == whole
        if not part.undecided:
            break
    assert {(), ("changes",), ("forward", "writers", "names", "changes")} <= stages


def test_the_report_names_what_is_undecided(run_cli):
    result = run_cli("diff", "1.0.0", "1.0.0", "--time-limit", "1e-6")
    assert result.exit_code == 1
    assert "token-usage: major (undecided)" in result.stdout
    assert "Undecided: whether NEW accepts all that OLD does" in result.stdout


def test_a_pattern_that_backtracks_cannot_outlast_the_limit():
    [result] = diff(*STALLING, time_limit=0.5).schemas
    assert (result.bump, result.decided) == ("major", False)


@pytest.mark.parametrize("limit", ["nan", "inf", "-inf", "0", "-1", "soon"])
def test_a_limit_that_is_no_duration_is_refused(limit, run_cli):
    assert run_cli("diff", "1.0.0", "1.0.0", f"--time-limit={limit}").exit_code == 2


@pytest.mark.parametrize("limit", [float("nan"), float("inf"), 0, -1, True, "60", None, 10**400])
def test_python_refuses_it_too(limit):
    with pytest.raises(ContractError, match="time_limit"):
        diff({}, {}, time_limit=limit)


def waited_for(find):
    for _ in range(600):
        if found := find():
            return found
        time.sleep(0.05)
    return None


def is_gone(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z")
    except (FileNotFoundError, ProcessLookupError):
        return True


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    "entry", ["cli.main(['diff', 'a.json', 'b.json'])", "diff('a.json', 'b.json')"]
)
def test_the_helper_process_does_not_outlive_sigterm(entry, write):
    write("a.json", STALLING[0])
    write("b.json", STALLING[1])
    # The helper's own watchdog must not be what ends it.
    script = "from aw_contract import cli, diff; from aw_contract.compatibility import validators"
    script += f"; validators._MATCH_SECONDS = 50; {entry}"
    with subprocess.Popen([sys.executable, "-c", script]) as command:
        children = Path(f"/proc/{command.pid}/task/{command.pid}/children")
        [helper] = waited_for(lambda: children.read_text().split())
        time.sleep(0.5)
        command.send_signal(signal.SIGTERM)
    assert command.returncode == -signal.SIGTERM
    assert waited_for(lambda: is_gone(helper))
