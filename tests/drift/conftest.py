import itertools

import pytest

from tests.builders import event, write_run


@pytest.fixture
def new_run(tmp_path):
    """Writes the next run of a tree. With `gh_aw`, its session names that release, at its end."""
    numbers = itertools.count(1)

    def write(records=None, events=None, gh_aw=None, engine="copilot"):
        if gh_aw:
            info = {"cliVersion": gh_aw, "engineId": engine}
            events = [*events, event("workflow.info", info, {"component": "workflow"})]
        return write_run(tmp_path / f"run-{next(numbers)}", records, events)

    return write
