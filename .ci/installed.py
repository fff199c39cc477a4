"""Uses each kind of file that the package must carry, as a user outside the checkout would."""

import subprocess
import sys
from pathlib import Path
from typing import assert_type

import aw_contract
from aw_contract.models import TokenUsagePayload, v1_0

examples = Path(sys.argv[1])
assert "site-packages" in aw_contract.__file__

for arguments in (
    ("validate", examples / "run", "--strict"),
    ("validate", examples / "run", "--contract", "1.0.0"),
    ("audit", examples / "run", "--require-agent", "reader"),
    ("validate", examples / "default-run", "--strict"),
    ("audit", examples / "default-run", "--max-aic", "10"),
    ("audit", examples / "default-run/usage", "--max-aic", "10"),
    ("collect", examples / "month", "--into", "spend.db"),
    ("logs", "spend.db", "--max-aic", "50"),
    ("drift", examples / "default-run", "--strict"),
    ("diff", "1.0.0", "1.0.0"),
    ("engines",),
):
    subprocess.run([Path(sys.executable).with_name("aw-contract"), *arguments], check=True)

command = (sys.executable, "-m", "aw_contract")
assert b"119 characters" in subprocess.check_output([*command, "rules", "caller-name"])
assert b"header.json" in subprocess.check_output([*command, "cases", "--output", "cases"])
assert Path("cases/vectors/attribution.json").is_file()
assert list(Path(aw_contract.__file__).parent.rglob("*.*js"))

payloads = [
    assert_type(event.data, TokenUsagePayload)
    for event in aw_contract.read_session(examples / "run")
    if event.type == "firewall.token_usage"
]
assert len(payloads) == 9

first_payloads = [
    assert_type(event.data, v1_0.TokenUsagePayload)
    for event in v1_0.read_session(examples / "run")
    if event.type == "firewall.token_usage"
]
assert [each.caller for each in first_payloads] == [each.caller for each in payloads]
