"""Regenerates the models and parts of the documents: `python -m tools.generate [--check]`."""

from __future__ import annotations

from pathlib import Path

import click

from aw_contract.contract import Contract
from tools.doc_tables import with_tables
from tools.doc_versions import with_version
from tools.model_source import MODULE_PATTERNS, model_files

ROOT = Path(__file__).parents[1]


def generated_pages(root: Path) -> dict[Path, str]:
    contract = Contract(root / "schemas")
    pages = sorted([root / "README.md", *root.glob("spec/*.md"), *root.glob("docs/*.md")])
    return {
        page: with_version(
            with_tables(page.read_text(encoding="utf-8"), contract), contract.version
        )
        for page in pages
    }


@click.command(help=__doc__)
@click.option("--check", is_flag=True, help="Change nothing; fail if anything is out of date.")
def main(check: bool) -> None:
    models = model_files(Contract(ROOT / "schemas"))
    files = {ROOT / name: text for name, text in models.items()} | generated_pages(ROOT)
    stale = [
        file
        for file, text in files.items()
        if not file.exists() or file.read_text(encoding="utf-8") != text
    ]
    for file in stale:
        click.echo(f"{'Out of date:' if check else 'Wrote'} {file.relative_to(ROOT)}")
        if not check:
            file.write_text(files[file], encoding="utf-8", newline="\n")
    # A version that was never released can be given up.
    unwanted = sorted({file for each in MODULE_PATTERNS for file in ROOT.glob(each)} - files.keys())
    for file in unwanted:
        click.echo(f"{'Out of date:' if check else 'Removed'} {file.relative_to(ROOT)}")
        if not check:
            file.unlink()
    if check and (stale or unwanted):
        raise click.ClickException("run `python -m tools.generate` and commit the result")


if __name__ == "__main__":
    main()
