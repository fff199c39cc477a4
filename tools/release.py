"""Freezes the working schemas as a released contract: `python -m tools.release`."""

from __future__ import annotations

import hashlib
from pathlib import Path

import click

from aw_contract.contract import Contract
from aw_contract.contract.export import export_bundles

SCHEMAS = Path(__file__).parents[1] / "schemas"
CHECKSUMS = "SHA256SUMS"


def checksum_lines(release: Path) -> list[str]:
    """One release's lines in the format of `sha256sum`."""
    return [
        f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {release.name}/{file.name}\n"
        for file in sorted(release.iterdir())
    ]


@click.command(help=__doc__)
@click.option("--schemas", type=click.Path(exists=True, path_type=Path), default=SCHEMAS)
def main(schemas: Path) -> None:
    contract = Contract(schemas)
    release = schemas / "released" / contract.version
    if release.exists():
        raise click.ClickException(
            f"contract {contract.version} is already released; raise the version in contract.json"
        )
    export_bundles(contract, release)
    with (release.parent / CHECKSUMS).open("a", encoding="utf-8") as checksums:
        checksums.writelines(checksum_lines(release))
    click.echo(f"Froze contract {contract.version} in {release}")


if __name__ == "__main__":
    main()
