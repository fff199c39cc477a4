"""Runs the manual. In a `console` block, `$` starts a command and `...` is any lines."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from aw_contract import collect
from tests.builders import ROOT

# tests/engines runs the harness page, since its examples need the real engines.
PAGES = [ROOT / "README.md", *(p for p in sorted(ROOT.glob("docs/*.md")) if p.name != "harness.md")]


def blocks(page):
    return re.findall(r"^```(console|python)\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S)


def run_in(folder, *command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"PATH": path, "PYTHONIOENCODING": "utf-8", "COLUMNS": "100"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda p: p.name)
def test_examples_run_and_print_what_is_shown(page, tmp_path):
    for name in ("examples", "schemas", "tools"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "CHANGELOG.md", tmp_path)
    for language, text in blocks(page):
        if language == "python":
            result = run_in(tmp_path, sys.executable, "-c", text)
            assert result.returncode == 0, result.stdout
            continue
        for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
            lines = shown.splitlines(keepends=True)
            pattern = "".join(
                r"(?:.*\n)*" if each == "...\n" else re.escape(each) for each in lines
            )
            output = run_in(tmp_path, "bash", "-c", command).stdout
            assert re.fullmatch(pattern, output), f"$ {command}\n{output}"


def test_the_sql_on_the_history_page_runs(tmp_path, monkeypatch):
    """DuckDB downloads its extension, so its query runs in SQLite, without DuckDB's options."""
    monkeypatch.chdir(tmp_path)
    collect(ROOT / "examples/month", into="spend.db")
    page = (ROOT / "docs/history.md").read_text("utf-8")
    by_month, by_caller, _tables = re.findall(r"^```sql\n(.*?)^```$", page, re.M | re.S)
    attach, by_caller = by_caller.split("\n", 1)
    with closing(sqlite3.connect("spend.db")) as sql:
        sql.execute(attach.partition(" (")[0])
        assert sql.execute(by_month).fetchone() == ("2026-10", "triage", 7.49, 0)
        assert sql.execute(by_caller).fetchone() == ("main", "claude-sonnet-4.6", 13, 28.71)


def test_the_package_is_only_ever_installed_from_its_url():
    bare = re.compile(r"(?:install|uvx|pipx run|uv add|--from) +[\"']?aw-contract(?![\w-]| @)")
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("spec/*.md")]
    assert [page.name for page in pages if bare.search(page.read_text("utf-8"))] == []
    opening = (ROOT / "docs/pinning.md").read_text("utf-8")[:400]
    assert "aw-contract @ git+https://" in opening and "uvx --from git+https://" in opening


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("spec/*.md")]:
        for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]*))?\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
                anchors = {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}
                assert anchor in anchors, (page.name, file, anchor)
