"""Made-up lines and short views of a report."""

from aw_contract import drift
from tests.builders import event, record


def by_awf(version, number=1, without=(), **fields):
    whole = record(number, _schema=f"token-usage/{version}", **fields)
    return {name: value for name, value in whole.items() if name not in without}


def job(result="success", **fields):
    data = {"jobId": "agent", "result": result} | fields
    return event("workflow.job_result", data, {"component": "workflow"})


def changes_at(path, *names, **options):
    """The named fields of each change, as its JSON has them."""
    changes = drift(path, **options).to_json()["changes"]
    return [tuple(change[name] for name in names) for change in changes]
