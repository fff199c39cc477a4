"""Who spent what? `methods` names each request's caller, and `reports` adds the requests up.

Start at `run`, which does both for one run.
"""

from aw_contract.attribution.many_runs import logs, read_ledger
from aw_contract.attribution.one_run import audit
from aw_contract.attribution.reports.comparison import CallerChange, Comparison, CreditChange
from aw_contract.attribution.reports.parts import AgentUsage, Gate, Group, LedgerRow, Phase
from aw_contract.attribution.reports.values import Audit, Logs
from aw_contract.attribution.two_runs import compare
from aw_contract.requests.figures import Figures

__all__ = [
    "AgentUsage",
    "Audit",
    "CallerChange",
    "Comparison",
    "CreditChange",
    "Figures",
    "Gate",
    "Group",
    "LedgerRow",
    "Logs",
    "Phase",
    "audit",
    "compare",
    "logs",
    "read_ledger",
]
