"""Freezes the working schemas as a released contract: `python -m tools.release`."""

from __future__ import annotations

import hashlib
import shutil
from collections.abc import Iterator
from pathlib import Path

import click

from aw_contract.contract import Contract
from aw_contract.contract.export import export_bundles
from aw_contract.contract.versions import releases_in, version_key
from tools.check_contract import changelog_problems, refuse, step_problems

SCHEMAS = Path(__file__).parents[1] / "schemas"
CHECKSUMS = "SHA256SUMS"
# The newest contract that a package release has shipped. Raise it with each such release.
LAST_SHIPPED = "1.2.0"


def checksum_lines(release: Path) -> list[str]:
    """One release's lines in the format of `sha256sum`."""
    return [
        f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {release.name}/{file.name}\n"
        for file in sorted(release.iterdir())
    ]


def _check_unshipped(release: Path) -> None:
    if version_key(release.name) <= version_key(LAST_SHIPPED):
        raise click.ClickException(f"contract {release.name} has shipped, so it cannot change")
    if releases_in(release.parent)[-1:] != [release]:
        raise click.ClickException(f"contract {release.name} is not the newest frozen version")


def _gate(schemas: Path, version: str) -> Iterator[str]:
    """The version gate, from the last release that is not about to be replaced."""
    earlier = [each for each in releases_in(schemas / "released") if each.name != version]
    if earlier:
        yield from step_problems(earlier[-1], schemas)
        yield from changelog_problems(schemas.absolute().parent, version)


def _thaw(contract: Contract, release: Path) -> None:
    """Remove an unshipped release and its checksums."""
    # A fault in the working schemas must show before anything is removed.
    for name in contract.names:
        contract.bundle(name)
    checksums = release.parent / CHECKSUMS
    lines = checksums.read_text(encoding="utf-8").splitlines(keepends=True)
    kept = [line for line in lines if f"  {release.name}/" not in line]
    checksums.write_text("".join(kept), encoding="utf-8")
    shutil.rmtree(release)


@click.command(help=__doc__)
@click.option("--schemas", type=click.Path(exists=True, path_type=Path), default=SCHEMAS)
@click.option("--refreeze", is_flag=True, help="Freeze again a version that no package shipped.")
def main(schemas: Path, refreeze: bool) -> None:
    contract = Contract(schemas)
    release = schemas / "released" / contract.version
    if refreeze:
        _check_unshipped(release)
    elif release.exists():
        raise click.ClickException(
            f"contract {contract.version} is already released; raise the version in contract.json"
        )
    refuse(_gate(schemas, contract.version))
    if refreeze:
        _thaw(contract, release)
    export_bundles(contract, release)
    with (release.parent / CHECKSUMS).open("a", encoding="utf-8") as checksums:
        checksums.writelines(checksum_lines(release))
    click.echo(f"Froze contract {contract.version} in {release}")


if __name__ == "__main__":
    main()
