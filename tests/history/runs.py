"""Made-up runs to collect, and what two reports on them must share."""

import sqlite3
from contextlib import closing

from tools.made_up.artifacts import artifacts_of, downloaded, write_files
from tools.made_up.plans import plan_run

PLAN = plan_run(7)


def download(folder, *names, plan=PLAN):
    """The named artifacts of a run, or all of them."""
    artifacts = artifacts_of(plan)
    return write_files(folder, downloaded({name: artifacts[name] for name in names or artifacts}))


def verdicts(report):
    """Every figure, status, reason and gate: all but what tells where a file lay."""
    return without(report.to_json(), {"path", "findings", "unplaced"})


def without(value, keys):
    if isinstance(value, dict):
        return {key: without(each, keys) for key, each in value.items() if key not in keys}
    return [without(each, keys) for each in value] if isinstance(value, list) else value


def query(history, statement):
    with closing(sqlite3.connect(history)) as sql, sql:
        return sql.execute(statement).fetchall()
