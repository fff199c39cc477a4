import json
import re
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from aw_contract import __version__, contract, validate
from aw_contract.contract import NEWEST, findings, load_contract, released_versions, rules, versions
from aw_contract.contract.resources import RELEASES, SCHEMAS
from tests.builders import EXAMPLE_RUN, event, record, rules_in, write_run
from tests.conformance.suite import ALL_CASES, CASES
from tests.spec_text import results_giving
from tools import release


@pytest.mark.requirement("release-frozen")
def test_no_released_file_has_changed():
    found = [
        line for each in released_versions() for line in release.checksum_lines(RELEASES / each)
    ]
    assert sorted(found) == sorted((RELEASES / release.CHECKSUMS).read_text().splitlines(True))


def test_the_working_schemas_are_their_release_if_that_exists():
    frozen = load_contract(NEWEST.version) if NEWEST.version in released_versions() else None
    assert not frozen or {n: NEWEST.bundle(n) for n in NEWEST.names} == {
        n: frozen.bundle(n) for n in frozen.names
    }, "raise the version in schemas/contract.json"


def test_every_report_schema_is_in_the_contract():
    reports = {file.name.removesuffix(".schema.json") for file in (SCHEMAS / "reports").iterdir()}
    assert {f"{name}-report" for name in reports - {"finding", "spend"}} <= set(NEWEST.names)


def is_self_contained(text, name):
    bundle = json.loads(text)
    references = set(re.findall(r'"\$ref": "(.*?)"', text))
    own = {f"#/$defs/{each}" for each in bundle["$defs"]}
    return (bundle["$id"], references) == (f"urn:aw-contract:1.0.0:{name}", own)


@pytest.mark.parametrize("name", load_contract("1.0.0").names)
def test_a_bundle_is_self_contained(name, run_cli):
    text = run_cli("schema", name, "--contract", "1.0.0").stdout
    assert text == (RELEASES / "1.0.0" / f"{name}.schema.json").read_text()
    assert is_self_contained(text, name)


@pytest.fixture
def later_releases(tmp_path, monkeypatch):
    """Cuts 1.9.0 and 1.10.0, which give `region` a type, and a rule that 1.9.0 added."""
    schemas = shutil.copytree(
        SCHEMAS, tmp_path / "schemas", ignore=shutil.ignore_patterns("released")
    )
    shutil.copytree(RELEASES / "1.0.0", schemas / "released/1.0.0")
    file = schemas / "token-usage.schema.json"
    schema = json.loads(file.read_bytes())
    schema["properties"]["region"] = {"type": "string"}
    file.write_text(json.dumps(schema))
    # tests/compatibility holds the version gate, which is slow and is not the subject here.
    monkeypatch.setattr(release, "_gate", lambda *_: [])
    for version in ("1.9.0", "1.10.0"):
        manifest = json.loads((schemas / "contract.json").read_bytes()) | {"version": version}
        (schemas / "contract.json").write_text(json.dumps(manifest))
        contract._manifest.cache_clear()
        assert CliRunner().invoke(release.main, ["--schemas", schemas]).exit_code == 0
    for module in (contract, versions):
        monkeypatch.setattr(module, "RELEASES", schemas / "released")
    monkeypatch.setitem(
        rules.RULES, "field-near-miss", rules.Rule("field-near-miss", "warning", "1.9.0", "")
    )
    caches = (released_versions, findings._severities)
    for cached in caches:
        cached.cache_clear()
    yield schemas
    for cached in caches:
        cached.cache_clear()


@pytest.mark.requirement("pin-resolves")
def test_a_pin_chooses_the_newest_release_that_matches(later_releases, run_cli):
    pins = {"1": "1.10.0", "1.0": "1.0.0", "1.9": "1.9.0", "1.0.0": "1.0.0"}
    assert {pin: load_contract(pin).version for pin in pins} == pins
    for pin in ("1.1", "2", "", "../1.0.0"):
        result = run_cli("validate", EXAMPLE_RUN, "--contract", pin)
        assert result.exit_code == 2
        assert "there are: 1.0.0, 1.9.0, 1.10.0" in result.stderr


@pytest.mark.requirement("pin-rules")
def test_a_pinned_check_stays_green_across_releases(later_releases, tmp_path):
    run = write_run(tmp_path / "run", [record(region=7, agentname="a")])
    assert rules_in(validate(run, contract="1")) == ["record-field", "field-near-miss"]
    assert validate(run, contract="1.0", strict=True).valid


@pytest.mark.parametrize("example", results_giving("contract", "findings"), ids=str)
def test_pin_example(example, later_releases, tmp_path):
    run = write_run(tmp_path / "run", [record(**fields) for fields in example.given["run"]])
    report = validate(run, contract=example.given["pin"])
    assert {"contract": report.contract, "findings": rules_in(report)} == example.gives


def test_a_release_is_cut_only_once(later_releases):
    result = CliRunner().invoke(release.main, ["--schemas", later_releases])
    assert (result.exit_code, "already released" in result.output) == (1, True)


def refreeze(schemas, version):
    manifest = json.loads((schemas / "contract.json").read_bytes()) | {"version": version}
    (schemas / "contract.json").write_text(json.dumps(manifest))
    contract._manifest.cache_clear()
    return CliRunner().invoke(release.main, ["--schemas", schemas, "--refreeze"])


def frozen_files(schemas):
    return {file: file.read_bytes() for file in schemas.glob("released/**/*") if file.is_file()}


def test_the_newest_unshipped_release_can_be_frozen_again(later_releases):
    file = later_releases / "token-usage.schema.json"
    file.write_text(file.read_text().replace('"region"', '"zone"'))
    assert refreeze(later_releases, "1.10.0").exit_code == 0
    released = later_releases / "released"
    assert '"zone"' in (released / "1.10.0" / file.name).read_text()
    assert (released / release.CHECKSUMS).read_text().splitlines(True) == [
        line for each in ("1.9.0", "1.10.0") for line in release.checksum_lines(released / each)
    ]


@pytest.mark.parametrize(
    ("version", "reason"),
    [("1.0.0", "has shipped"), ("1.9.0", "not the newest"), ("1.11.0", "not the newest")],
)
def test_no_other_release_can_be_frozen_again(version, reason, later_releases):
    before = frozen_files(later_releases)
    result = refreeze(later_releases, version)
    assert (result.exit_code, reason in result.output) == (1, True)
    assert frozen_files(later_releases) == before


@pytest.mark.parametrize(
    ("data", "is_known"),
    [
        (record(ai_credits_this_response=1, ai_credits_total=1, x_initiator="agent"), True),
        ({"usage": {"input_tokens": 1, "cache_creation_input_tokens": 0}}, True),
        ({"agent_name": "reader"}, False),
        ({"caller_source": "awf"}, False),
    ],
)
def test_an_early_spelling_is_a_near_miss_only_under_the_first_contract(data, is_known, tmp_path):
    run = write_run(tmp_path / "run", None, [event("firewall.token_usage", data)])
    assert set(rules_in(validate(run, contract="1.0"))) == {"field-near-miss"}
    assert rules_in(validate(run, contract="1.1")) == ([] if is_known else ["field-near-miss"])


def test_a_project_pins_in_its_pyproject(later_releases, run_cli, tmp_path, monkeypatch):
    inner = tmp_path / "project" / "package"
    inner.mkdir(parents=True)
    (inner / "pyproject.toml").write_text("[project]\n")
    (inner.parent / "pyproject.toml").write_bytes(
        b'\xef\xbb\xbf[tool.aw-contract]\r\ncontract = "1.9"\r\n'
    )
    monkeypatch.chdir(inner)
    assert validate(EXAMPLE_RUN).contract == "1.9.0"
    assert "(contract 1.9.0)" in run_cli("validate", EXAMPLE_RUN).stdout
    assert "(contract 1.0.0)" in run_cli("validate", EXAMPLE_RUN, "--contract", "1.0").stdout


@pytest.mark.parametrize(
    ("text", "cause"),
    [("contract = 1.10", "in quotes"), ('contrct = "1"', "one setting"), ("contract =", "TOML")],
)
def test_a_bad_pin_is_refused(text, cause, run_cli, tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text(f"[tool.aw-contract]\n{text}\n")
    monkeypatch.chdir(tmp_path)
    result = run_cli("validate", EXAMPLE_RUN)
    assert (result.exit_code, cause in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("loss", "cause"),
    [("os.chmod(here, 0)", "Permission denied"), ("os.rmdir(here)", "No such file or directory")],
)
def test_a_folder_that_cannot_be_searched_is_not_taken_to_have_no_pin(loss, cause, tmp_path):
    # Root may read anywhere, so the program gives that up once it has imported what it needs.
    program = f"""
import os
from aw_contract.contract import load_contract
from aw_contract.errors import UnreadablePath
here = os.getcwd()
{loss}
if os.geteuid() == 0:
    os.seteuid(65534)
try:
    load_contract()
except UnreadablePath as error:
    print(error)
"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert printed == f"the current folder: cannot be searched for a pinned contract: {cause}\n"


def test_version_names_the_package_and_the_contract(run_cli):
    assert run_cli("--version").stdout == f"aw-contract {__version__} (contract {NEWEST.version})\n"


def test_bundles_and_cases_can_be_exported(run_cli, tmp_path):
    run_cli("schema", "--output", tmp_path / "schemas", "--contract", "1.0.0")
    exported, frozen = (
        {f.name: f.read_bytes() for f in folder.iterdir()}
        for folder in (tmp_path / "schemas", RELEASES / "1.0.0")
    )
    assert exported == frozen
    run_cli("cases", "--output", tmp_path / "cases")
    files = sorted((tmp_path / "cases").glob("*.json"))
    assert [case for file in files for case in json.loads(file.read_bytes())] == CASES


def test_the_cases_of_a_pin_have_those_that_were_reversed_later(run_cli, tmp_path):
    run_cli("cases", "--output", tmp_path, "--contract", "1.0")
    files = sorted(tmp_path.glob("*.json"))
    cases = [case for file in files for case in json.loads(file.read_bytes())]
    assert cases == [case for case in ALL_CASES if "since" not in case]
    assert any("until" in case for case in cases)
    assert not any("until" in case for case in CASES)


def test_an_unknown_schema_lists_those_there_are(run_cli):
    result = run_cli("schema", "nope")
    assert (result.exit_code, "token-usage, session-event" in result.stderr) == (2, True)
