"""Every reading command, over files as users really bring them."""

import gzip
import json
import re
import shutil

import pytest

from aw_contract import read_session, read_token_usage
from tests.builders import EXAMPLE_RUN, RAW, SESSION

pytestmark = pytest.mark.requirement("file-readable")
COMMANDS = ("validate", "audit", "logs", "project")


def objects(data):
    return [json.loads(line) for line in data.splitlines()]


SAME = {
    "bom": lambda data: b"\xef\xbb\xbf" + data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "blank lines": lambda data: b"\n" + data.replace(b"\n", b"\n \t\r\n\n"),
    "no final newline": lambda data: data.rstrip(),
    "spaces": lambda data: "".join(f" {json.dumps(each)} \n" for each in objects(data)).encode(),
}
REFUSED = {
    "pretty-printed": lambda data: "".join(
        json.dumps(o, indent=2) + "\n" for o in objects(data)
    ).encode(),
    "JSON array": lambda data: json.dumps(objects(data)).encode(),
    "a JSON array": lambda data: b"[\n" + b",\n".join(data.splitlines()) + b"\n]\n",
    "is a JSON array": lambda data: json.dumps(objects(data), indent=2).encode(),
    "UTF-16": lambda data: data.decode().encode("utf-16"),
    "be UTF-16": lambda data: data.decode().encode("utf-16-le"),
    "binary": lambda data: bytes(range(255, -1, -1)) * 20,
    "without .gz": gzip.compress,
}


def results(run_cli, path, commands=COMMANDS):
    found = {}
    for command in commands:
        result = run_cli(command, path, *(() if command == "project" else ("--format", "json")))
        assert (result.exit_code, result.stderr) == (0, "")
        found[command] = re.sub(r'"path": ".*"', "", result.stdout)
    return found


@pytest.fixture(params=[RAW, SESSION], ids=["log", "session"])
def file(request, tmp_path):
    return shutil.copytree(EXAMPLE_RUN, tmp_path / "run") / request.param


@pytest.mark.parametrize("variant", SAME)
def test_a_variant_gives_the_clean_result(variant, file, run_cli):
    read = read_session if file.name == "aw_session.jsonl" else read_token_usage
    clean = results(run_cli, file), list(read(file))
    file.write_bytes(SAME[variant](file.read_bytes()))
    assert (results(run_cli, file), list(read(file))) == clean


def test_gzip_gives_the_clean_result(file, run_cli):
    packed = file.with_name(f"{file.name}.gz")
    packed.write_bytes(gzip.compress(file.read_bytes()))
    assert results(run_cli, packed) == results(run_cli, file)


def test_a_zip_gives_the_clean_result(run_cli, tmp_path):
    archive = shutil.make_archive(str(tmp_path / "run"), "zip", EXAMPLE_RUN)
    assert results(run_cli, archive, COMMANDS[:3]) == results(run_cli, EXAMPLE_RUN, COMMANDS[:3])
    assert [each.name for each in tmp_path.iterdir()] == ["run.zip"]


@pytest.mark.parametrize("text", [b"\\ud83d", "\u2028\x85".encode()])
def test_odd_text_in_a_string_is_an_ordinary_line(text, file, run_cli):
    clean = results(run_cli, file, COMMANDS[:3])
    file.write_bytes(file.read_bytes().replace(b'"/responses"', b'"/' + text + b'"'))
    assert results(run_cli, file, COMMANDS[:3]) == clean
    assert json.dumps(json.loads(b'"/' + text + b'"')) in run_cli("project", file).stdout


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("cause", REFUSED)
def test_another_format_gets_one_message_that_names_the_cause(cause, command, file, run_cli):
    file.write_bytes(REFUSED[cause](file.read_bytes()))
    result = run_cli(command, file)
    assert (result.exit_code, result.stdout) == (2, "")
    (message,) = result.stderr.splitlines()
    assert cause in message
