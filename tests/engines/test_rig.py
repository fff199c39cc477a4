"""The mock and the stand-in collector are fit to judge the package by."""

import json
import subprocess
import sys
from collections import Counter
from itertools import combinations, islice

import pytest

from tests.engines.artifacts import aw_contract
from tests.engines.counts import Counts, conversation
from tests.engines.download import download_both
from tests.engines.mock import URL
from tests.engines.sandbox import ROOT
from tests.engines.scenarios import ENGINES, EQUAL_AGENTS

PATHS = ["/v1/chat/completions", "/v1/responses", "/v1/messages"]


def counts_by_agent(run):
    records = {record["request_id"]: record for record in run.records}
    counts = {}
    for request in run.requests:
        record = records[request["request_id"]]
        counts.setdefault(request["agent"], []).append(Counts(*map(record.get, Counts._fields)))
    return counts


def test_the_mock_and_the_collector_do_not_import_the_package():
    converters = (ROOT / "tests/engines/collector").glob("[!_]*.py")
    modules = ["inside", "mock", "download", *(f"collector.{each.stem}" for each in converters)]
    imports = "".join(f"import tests.engines.{module};" for module in modules)
    program = f"import sys; {imports} print([m for m in sys.modules if 'aw_contract' in m])"

    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True) == "[]\n"


@pytest.mark.parametrize("path", PATHS)
def test_no_two_sets_of_requests_have_the_same_sums(path):
    agents = ("root", "first", "second", "nested")
    counts = [each for agent in agents for each in islice(conversation(agent, path), 3)]
    sets = [each for size in range(1, len(counts) + 1) for each in combinations(counts, size)]

    sums = {(len(each), *map(sum, zip(*each, strict=True))) for each in sets}

    assert len(sums) == len(sets)


@pytest.mark.parametrize("path", PATHS)
def test_the_proxys_id_is_in_the_header_and_another_in_the_body(sandbox, path):
    program = f"""
import json, urllib.request
reply = urllib.request.urlopen("{URL}{path}", b'{{"model": "m1"}}')
print(reply.headers["x-request-id"], json.load(reply)["id"])
"""
    run = sandbox.run([sys.executable, "-c", program])

    [request], [record] = run.requests, run.records
    assert run.stdout.split() == [record["request_id"], request["reply_id"]]
    assert request["request_id"] == record["request_id"] != request["reply_id"]


@pytest.mark.parametrize("engine", ENGINES)
def test_every_agent_calls_with_no_header_and_its_own_counts(record, engine):
    recording = record(engine, "distinct")
    asked = Counter(recording.truth.values())
    counts = [each for agent in counts_by_agent(recording.run).values() for each in agent]

    # Claude Code wakes its main agent again when a background child ends.
    assert asked.pop("main") >= 3
    assert asked == {"subagent/scout": 3, "subagent/heir": 3, "subagent/general-purpose": 2}
    assert {request["label"] for request in recording.run.requests} == {None}
    assert len({each._replace(output_tokens=0) for each in counts}) == len(recording.run.records)
    assert any(each.cache_read_tokens for each in counts)


@pytest.mark.parametrize("engine", ENGINES)
def test_only_the_twins_have_equal_counts(record, engine):
    counts = counts_by_agent(record(engine, "equal").run)
    first, second = map(counts.pop, EQUAL_AGENTS)
    others = [each for agent in counts.values() for each in agent]

    assert first == second
    assert len({*first, *others}) == len(first) + len(others)


@pytest.mark.parametrize(
    ("engine", "input_gains"), [("copilot-cli", 0), ("copilot-cli-messages", 1), ("codex", 0)]
)
def test_an_engine_reads_the_counts_that_the_mock_records(record, engine, input_gains):
    recording = record(engine, "distinct")
    counts = counts_by_agent(recording.run)
    # Codex reports its main thread alone. Copilot counts the cache as input on every API.
    agents = ["root"] if engine == "codex" else counts
    total = Counts(*map(sum, zip(*(each for id in agents for each in counts[id]), strict=True)))
    cached = total.cache_read_tokens + total.cache_write_tokens

    [result] = [event for event in recording.events if event["type"] == "session.result"]

    assert result["data"]["usage"] == {
        "inputTokens": total.input_tokens + input_gains * cached,
        "outputTokens": total.output_tokens,
        "cacheReadInputTokens": total.cache_read_tokens,
        "cacheCreationInputTokens": total.cache_write_tokens,
    }


@pytest.mark.parametrize("engine", ENGINES)
def test_the_download_is_valid(record, engine, tmp_path):
    download_both(record(engine, "distinct"), tmp_path)

    validated = aw_contract("validate", tmp_path, "--format", "json")

    assert validated.returncode == 0, validated.stdout
    # gh-aw's empty placeholder for detection may draw a warning. Nothing else may.
    assert {each["rule"] for each in json.loads(validated.stdout)["findings"]} <= {"log-empty"}
