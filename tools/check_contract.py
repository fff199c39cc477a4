"""Fails if a schema edit lacks its version bump or its changelog entry.

Run it as `python -m tools.check_contract`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import click

from aw_contract.cli.diff_text import text_lines
from aw_contract.cli.escaping import plain
from aw_contract.cli.output import print_lines
from aw_contract.compatibility import diff
from aw_contract.compatibility.reading.sides import read_side
from aw_contract.compatibility.report import BUMPS, Bump
from aw_contract.contract.versions import releases_in, version_key
from aw_contract.errors import ContractError

ROOT = Path(__file__).parents[1]


def bump_between(old: str, new: str) -> Bump | None:
    """The bump that leads from one version to the other; None if it is no step forward."""
    if not re.fullmatch(r"[0-9]+\.[0-9]+\.[0-9]+", new) or version_key(new) < version_key(old):
        return None
    parts = zip(reversed(BUMPS), version_key(old), version_key(new), strict=False)
    return next((bump for bump, was, now in parts if was != now), "none")


def problems(root: Path) -> Iterator[str]:
    schemas, changelog = root / "schemas", root / "CHANGELOG.md"
    entries = changelog.read_text(encoding="utf-8") if changelog.is_file() else ""
    releases = releases_in(schemas / "released")
    if not releases:
        yield f"{schemas} holds no release to compare with"
    for before, after in pairwise([*releases, schemas]):
        old, new = before.name, str(read_side(after).version)
        report, made = diff(before, after), bump_between(old, new)
        if made is None:
            yield f"the contract's version goes from {old} to {new}, which is no later version"
        elif BUMPS.index(made) < BUMPS.index(report.bump):
            print_lines(text_lines(report))
            yield f"the changes since {old} need a {report.bump} bump, but the version is {new}"
        entry = rf"\bcontract {re.escape(new)}(?!\.?[0-9])"
        if new != old and not re.search(entry, entries, re.IGNORECASE):
            yield f"CHANGELOG.md has no entry that mentions contract {new}"


@click.command(help=__doc__)
@click.option("--root", type=click.Path(exists=True, path_type=Path), default=ROOT)
def main(root: Path) -> None:
    try:
        found = list(problems(root))
    except ContractError as error:
        found = [str(error)]
    if found:
        raise click.ClickException("\n".join(map(plain, found)))
    click.echo("The contract's version and the changelog cover its changes.")


if __name__ == "__main__":
    main()
