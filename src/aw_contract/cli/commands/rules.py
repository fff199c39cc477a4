"""`aw-contract rules`."""

from __future__ import annotations

from dataclasses import asdict

import click

from aw_contract.cli.options import contract_option, format_option
from aw_contract.cli.output import print_json, print_lines, table
from aw_contract.contract import load_contract
from aw_contract.contract.rules import RULES, requirement_text, rules_of
from aw_contract.version import __version__


@click.command("rules")
@click.argument("rule", metavar="[RULE]", required=False, type=click.Choice(list(RULES)))
@format_option()
@contract_option
def command(rule: str | None, output_format: str, contract: str | None) -> None:
    """List the rules that findings cite, or print one rule's requirement."""
    version = load_contract(contract).version
    rules = [RULES[rule]] if rule else rules_of(version)
    if output_format == "json":
        print_json(
            {"contract": version, "package": __version__, "rules": [asdict(each) for each in rules]}
        )
    elif rule:
        print_lines([f"{rule} ({RULES[rule].severity})", "", requirement_text(rule)])
    else:
        rows = [(each.id, each.severity, each.since, each.summary) for each in rules]
        print_lines(table([("Rule", "Severity", "Since", "Holds when"), *rows]))
