"""Each thing that OLD and NEW can be, and each way of getting them wrong."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from aw_contract.compatibility import diff
from aw_contract.contract import load_contract, released_versions
from aw_contract.contract.resources import SCHEMAS
from tests.compatibility.repositories import commit, git

NUMBER, INTEGER = {"type": "number"}, {"type": "integer"}


def bumps(report):
    return {schema.name: schema.bump for schema in report.schemas}


def test_a_release_equals_itself():
    newest = released_versions()[-1]
    report = diff(newest.partition(".")[0], SCHEMAS / "released" / newest)
    assert report.old == newest
    assert bumps(report) == dict.fromkeys(load_contract(newest).names, "none")


def test_without_arguments_the_last_release_meets_the_working_tree(write, monkeypatch):
    for folder, schema in (("released/1.9.0", {}), ("released/1.10.0", NUMBER), (".", INTEGER)):
        write(f"schemas/{folder}/contract.json", {"version": "1.0.0", "schemas": {"n": "n.json"}})
        write(f"schemas/{folder}/n.json", schema)
    monkeypatch.chdir("schemas")
    report = diff()
    assert (report.old, report.schemas[0].witness) == ("1.10.0", {"backward": 0.5})


def test_an_edit_to_a_hand_written_file_is_located(write):
    shutil.copytree(SCHEMAS, "schemas")
    values = json.loads(Path("schemas/values.schema.json").read_bytes())
    values["$defs"]["HttpStatus"]["maximum"] = 499
    write("schemas/values.schema.json", values)
    [schema] = diff(SCHEMAS, "schemas", schema="token-usage").schemas
    assert ("/status", "values.schema.json#/$defs/HttpStatus") in [
        (change.pointer, change.location) for change in schema.changes
    ]


def test_git_revisions(write, monkeypatch):
    write("schemas/n.schema.json", {"$ref": "parts/n.json#/$defs/n"})
    write("schemas/parts/n.json", {"$defs": {"n": NUMBER}})
    git("init")
    commit()
    write("schemas/parts/n.json", {"$defs": {"n": INTEGER}})
    monkeypatch.chdir("schemas")
    assert bumps(diff("git:HEAD", ".")) == {"n": "major"}
    assert bumps(diff("n.schema.json", "git:HEAD:schemas/n.schema.json")) == {"n": "minor"}


@pytest.fixture
def behind(write):
    """A branch that left main before main widened the schema."""
    git("init", "--initial-branch=main")
    write("schemas/n.json", INTEGER)
    commit()
    git("branch", "topic")
    write("schemas/n.json", NUMBER)
    commit()
    git("switch", "topic")
    write("schemas/n.json", INTEGER | {"title": "N"})
    commit()


@pytest.mark.parametrize(
    ("old", "bump"),
    [
        ("git:main", "major"),
        ("git:main...", "patch"),
        ("git:main...topic", "patch"),
        ("git:main...:schemas", "patch"),
        ("git:main...:schemas/n.json", "patch"),
    ],
)
def test_a_branch_that_is_behind_is_not_blamed_for_main(old, bump, behind):
    assert diff(old, "schemas").bump == bump


@pytest.mark.parametrize("branches", ["--single-branch", "--no-single-branch"])
def test_a_shallow_clone_is_told_what_to_fetch(branches, behind, run_cli, monkeypatch):
    git("clone", "--depth=1", branches, Path.cwd().as_uri(), "clone")
    monkeypatch.chdir("clone")
    result = run_cli("diff", "git:origin/main...", "schemas")
    assert result.exit_code == 2
    assert "git fetch --unshallow" in result.stderr
    assert "fetch-depth: 0" in result.stderr
    git("fetch", "--unshallow", "origin", "main:refs/remotes/origin/main")
    assert run_cli("diff", "git:origin/main...", "schemas").exit_code == 0


def test_unrelated_histories_have_no_merge_base(behind, run_cli):
    git("checkout", "--orphan", "apart")
    commit()
    result = run_cli("diff", "git:main...", "schemas")
    assert result.exit_code == 2
    assert "no merge base; the two share no history, so leave out the dots" in result.stderr


def test_plain_folders_are_paired_by_name(write):
    write("old/kept.json", NUMBER)
    write("old/gone.schema.json", NUMBER)
    write("new/kept.schema.json", NUMBER)
    write("new/sub/fresh.json", NUMBER)
    write("new/data.json", [1])
    report = diff("old", "new")
    assert bumps(report) == {"kept": "none", "sub/fresh": "minor", "gone": "major"}
    assert [c.rule for s in report.schemas for c in s.changes] == ["schema-added", "schema-removed"]


def test_a_file_is_paired_with_a_release_by_its_name_its_id_or_the_option(write):
    bundle = load_contract("1.0.0").bundle("token-usage")
    assert bumps(diff("1.0.0", write("x.json", bundle))) == {"token-usage": "none"}
    assert bumps(diff("1.0.0", write("token-usage.schema.json", {}))) == {"token-usage": "minor"}
    assert bumps(diff(write("y.json", {}), "1.0.0", schema="token-usage")) == {
        "token-usage": "major"
    }


@pytest.mark.parametrize("reference", ["part.json", "urn:example:part"])
def test_a_reference_resolves_beside_the_file_whatever_its_id(reference, write):
    write("part.json", NUMBER | {"$id": "urn:example:part"})
    write("a.json", {"$id": "https://example.com/v1/a.json", "$ref": reference})
    assert diff("a.json", INTEGER).schemas[0].witness == {"backward": 0.5}


def test_files_of_definitions_say_how_to_compare_one(write):
    old, new = write("a.json", {"$defs": {"n": NUMBER}}), write("b.json", {"$defs": {"n": INTEGER}})
    assert "#/$defs/NAME" in diff(old, new).schemas[0].notes[0]
    assert diff(f"{old}#/$defs/n", f"{new}#/$defs/n").bump == "major"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_editors_save_them(encoding, write):
    text = json.dumps(NUMBER | {"title": "\ud83d"}, indent=2).replace("\n", "\r\n\r\n")
    report = diff(write("a.json", text.encode(encoding)), INTEGER)
    assert report.schemas[0].witness == {"backward": 0.5}


def test_a_script_needs_no_main_guard(write):
    script = (
        b"from aw_contract.compatibility import diff\nprint(diff({}, False).schemas[0].witness)"
    )
    output = subprocess.check_output([sys.executable, write("script.py", script)], text=True)
    assert output == "{'backward': 'a'}\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not JSON"),
        (b'{"type": ', "not JSON"),
        (b"\x89PNG\r\n\xff", "not UTF-8"),
        (b'{"maximum": NaN}', "NaN is not a number"),
        (b'{"maximum": 1e999}', "1e999 is not a number"),
        (b'{"maximum": ' + b"9" * 5000 + b"}", "is not a number"),
        (b"[" * 100_000, "nested more than 200"),
        (b'{"not":' * 300 + b"{}" + b"}" * 300, "nested more than 200"),
        (b" " * (2**24 + 1), "larger than 16 MiB"),
        ([NUMBER], "not a JSON Schema"),
        ({"model": "a"}, "none of the keywords"),
        ({"properties": {"a": {"type": "text"}}}, "at /properties/a/type"),
        ({"properties": {"title": 3}}, "at /properties/title"),
        ({"items": [NUMBER]}, "another draft"),
        ({"$schema": "http://json-schema.org/draft-03/schema#"}, "draft-03 is not supported"),
        ({"pattern": "("}, "not a regular expression"),
        ({"$ref": "#"}, "refers to itself"),
        ({"$ref": "#/$defs/gone"}, "leads nowhere"),
        ({"$ref": "#/title/x", "title": "a"}, "leads nowhere"),
        ({"$ref": "#/x", "x": {"minimum": "a"}}, "not a JSON Schema"),
        ({"$ref": "gone.json"}, "not a file here"),
        ({"$ref": "https://example.invalid/a.json"}, "nothing is fetched"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_is_refused(content, cause, write, run_cli, monkeypatch):
    monkeypatch.setattr("socket.socket", lambda *_: pytest.fail("opened a socket"))
    result = run_cli("diff", write("good.json", NUMBER), write("bad.json", content))
    assert (result.exit_code, result.stdout) == (2, "")
    assert "bad.json" in result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["9.9", "1"], "there are: 1.0.0"),
        (["gone.json"], "not a file, a folder"),
        (["empty"], "no schemas there"),
        (["loop"], "symbolic links"),
        (["a.json", "1"], "--schema"),
        (["1", "1", "--schema", "x"], "no schema is named 'x'"),
        (["refers.json", "a.json"], "cut.json: not JSON"),
        (["git:gone"], "no such revision"),
        (["git:--output=x"], "no such revision"),
        (["git:gone..."], "origin/BRANCH"),
        (["git:--all..."], "no such revision"),
    ],
)
def test_a_bad_argument_is_refused(arguments, cause, write, run_cli):
    write("a.json", NUMBER)
    write("refers.json", {"$ref": "cut.json"})
    write("cut.json", b"{")
    Path("empty").mkdir()
    Path("loop").symlink_to("loop")
    git("init")
    result = run_cli("diff", *arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_pattern_nested_without_measure_is_refused(write, run_cli):
    result = run_cli("diff", write("a.json", {"pattern": "(" * 2_000 + ")" * 2_000}), "a.json")
    assert result.exit_code == 2
    assert "too deeply" in result.stderr


@pytest.mark.parametrize(
    ("top", "part", "reference"),
    [
        ("top", "part", "part"),
        ("top.json", "part.json#", "part.json"),
        ("v1/top", "part", "part"),
        ("/schemas/top", "/schemas/part", "/schemas/part"),
        ("https://example.com/top", "part", "part"),
        ("top", "shared/part", "shared/part"),
    ],
)
def test_a_relative_id_resolves(top, part, reference, write):
    inner = {"$ref": "#/$defs/n", "$defs": {"n": NUMBER}}
    write("numbers.json", inner | {"$id": part})
    write("a.json", {"$id": top, "$ref": "#/$defs/a", "$defs": {"a": {"$ref": reference}}})
    assert diff("a.json", INTEGER).schemas[0].witness == {"backward": 0.5}


@pytest.mark.parametrize("own_id", [{}, {"$id": "https://example.com/a.json"}, {"$id": "a"}])
@pytest.mark.parametrize("file", ["file:a.json", "file://a.json", "file:///elsewhere/a.json", None])
def test_a_file_reference_to_the_document_itself_resolves(own_id, file, write):
    reference = f"{file or Path('a.json').absolute().as_uri()}#/$defs/n"
    write("a.json", own_id | {"$ref": reference, "$defs": {"n": NUMBER}})
    assert diff("a.json", INTEGER).schemas[0].witness == {"backward": 0.5}


def test_a_file_reference_to_another_missing_file_is_refused(write, run_cli):
    result = run_cli("diff", write("a.json", {"$ref": "file:///elsewhere/b.json"}), "a.json")
    assert result.exit_code == 2
    assert "not a file here" in result.stderr
