"""Fails if a schema edit lacks its version bump or its changelog entry.

Run it as `python -m tools.check_contract`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

import click

from aw_contract.cli.output import print_lines
from aw_contract.cli.render.diff_text import text_lines
from aw_contract.cli.render.escaping import plain
from aw_contract.compatibility import diff
from aw_contract.compatibility.reading.documents import parse
from aw_contract.compatibility.reading.trees import Disk
from aw_contract.compatibility.report import BUMPS, Bump
from aw_contract.contract.bundling import MANIFEST
from aw_contract.contract.versions import releases_in, version_key
from aw_contract.errors import ContractError

ROOT = Path(__file__).parents[1]
# A longer list or a wider type is minor for our readers, who must allow for unknown values.
_BREAKS_READERS = {"field-removed", "event-type-removed", "required-removed", "dependency-removed"}
# A slow machine must not turn a good release into an undecided one.
_SECONDS = 600


def bump_between(old: str, new: str) -> Bump | None:
    """The bump that leads from one version to the other; None if it is no step forward."""
    if not re.fullmatch(r"[0-9]+\.[0-9]+\.[0-9]+", new) or version_key(new) < version_key(old):
        return None
    parts = zip(reversed(BUMPS), version_key(old), version_key(new), strict=False)
    return next((bump for bump, was, now in parts if was != now), "none")


def _version(folder: Path) -> str:
    manifest = parse(Disk().read(folder / MANIFEST), str(folder / MANIFEST))
    return str(manifest.get("version") if isinstance(manifest, dict) else None)


def step_problems(before: Path, after: Path) -> Iterator[str]:
    """What is wrong with the step from one release to the next, or to the working schemas."""
    old, new = before.name, _version(after)
    made = bump_between(old, new)
    if made is None:
        yield f"the contract's version goes from {old} to {new}, which is no later version"
        return
    report = diff(before, after, time_limit=_SECONDS)
    if BUMPS.index(made) < BUMPS.index(report.bump):
        print_lines(text_lines(report))
        yield f"the changes since {old} need a {report.bump} bump, but the version is {new}"
    for schema in report.schemas if made != "major" else ():
        if "changes" in schema.undecided:
            yield f"{schema.name}: the changes since {old} could not all be listed"
        for change in schema.changes:
            if change.rule in _BREAKS_READERS:
                loss = f"{schema.name}: {change.pointer} {change.message}"
                yield f"{loss}; readers of {old} rely on it, so that needs a major version"


def changelog_problems(root: Path, version: str) -> Iterator[str]:
    changelog = root / "CHANGELOG.md"
    entries = changelog.read_text(encoding="utf-8") if changelog.is_file() else ""
    if not re.search(rf"\bcontract {re.escape(version)}(?!\.?[0-9])", entries, re.IGNORECASE):
        yield f"CHANGELOG.md has no entry that mentions contract {version}"


def problems(root: Path) -> Iterator[str]:
    schemas = root / "schemas"
    releases = releases_in(schemas / "released")
    if not releases:
        yield f"{schemas} holds no release to compare with"
    for before, after in pairwise([*releases, schemas]):
        yield from step_problems(before, after)
        if (version := _version(after)) != before.name:
            yield from changelog_problems(root, version)


def refuse(found: Iterable[str]) -> None:
    """Ends the command if there is any problem."""
    try:
        lines = list(found)
    except ContractError as error:
        lines = [str(error)]
    if lines:
        raise click.ClickException("\n".join(map(plain, lines)))


@click.command(help=__doc__)
@click.option("--root", type=click.Path(exists=True, path_type=Path), default=ROOT)
def main(root: Path) -> None:
    refuse(problems(root))
    click.echo("The contract's version and the changelog cover its changes.")


if __name__ == "__main__":
    main()
