import json

import pytest

from aw_contract.compatibility.comparison import SchemaComparison
from aw_contract.compatibility.reading.sides import read_side
from aw_contract.compatibility.validators import Validators


@pytest.fixture(scope="module")
def compared():
    """Compares two parsed schemas. One child process serves a whole module."""

    def run(old, new, audience="writers"):
        [before], [after] = (read_side(each).schemas.values() for each in (old, new))
        return SchemaComparison("schema", audience).run(before(), after(), validators)

    with Validators() as validators:
        yield run


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a JSON file below a scratch folder, which becomes the current one."""
    monkeypatch.chdir(tmp_path)

    def run(name, document):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(document if isinstance(document, bytes) else json.dumps(document).encode())
        return name

    return run


@pytest.fixture
def review(write, run_cli):
    """Runs `diff` on two parsed schemas."""
    return lambda old, new, *options: run_cli(
        "diff", write("old.json", old), write("new.json", new), *options
    )
