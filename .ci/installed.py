"""Uses each kind of file that the package must carry, as a user outside the checkout would."""

import subprocess
import sys
from pathlib import Path
from typing import assert_type

import aw_contract
from aw_contract.models import TokenUsagePayload

examples = Path(sys.argv[1])
assert "site-packages" in aw_contract.__file__

for arguments in (
    ("validate", examples / "run", "--strict"),
    ("validate", examples / "run", "--contract", "1.0.0"),
    ("audit", examples / "run", "--require-agent", "reader"),
    ("diff", "1.0.0", "1.0.0"),
    ("engines",),
):
    subprocess.run([Path(sys.executable).with_name("aw-contract"), *arguments], check=True)

command = (sys.executable, "-m", "aw_contract")
assert b"119 characters" in subprocess.check_output([*command, "rules", "caller-name"])
assert b"header.json" in subprocess.check_output([*command, "cases", "--output", "cases"])
assert list(Path(aw_contract.__file__).parent.rglob("*.*js"))

payloads = [
    assert_type(event.data, TokenUsagePayload)
    for event in aw_contract.read_session(examples / "run")
    if event.type == "firewall.token_usage"
]
assert len(payloads) == 9
