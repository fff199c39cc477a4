"""Calls `history.github` inside the rig, and prints what came of it as JSON.

`caller.py list` lists the repository. `caller.py download FILE` also downloads each artifact,
to FILE with its id in place of `{}`.
"""

import json
import sys
from pathlib import Path

from aw_contract.errors import ContractError
from aw_contract.history import github

REPOSITORY = "example/project"


def failure_of(call, *arguments):
    try:
        call(*arguments)
    except (github.NotFetched, ContractError) as error:
        kinds = (github.Expired, github.RateLimited, github.NotFetched, type(error))
        kind = next(each for each in kinds if isinstance(error, each))
        retry_at = getattr(error, "retry_at", None)
        return {
            "kind": kind.__name__,
            "says": str(error),
            "retry_at": retry_at and retry_at.timestamp(),
        }
    return None


def main(action, file=None):
    listed = []
    listing = failure_of(listed.extend, github.list_artifacts(REPOSITORY))
    downloads = [
        failure_of(github.download, REPOSITORY, each, Path(file.format(each.id)))
        for each in listed
        if action == "download"
    ]
    rows = [each._asdict() for each in listed]
    json.dump({"listed": rows, "listing": listing, "downloads": downloads}, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
