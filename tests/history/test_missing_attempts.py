"""Only its own attempt makes up for a missing artifact. GitHub is stood in for by two functions."""

from dataclasses import replace

import pytest

from aw_contract import audit, collect, compare, logs
from aw_contract.errors import PathError
from aw_contract.history import github
from tests.fetching.hosted import uploaded
from tests.history.runs import download
from tools.made_up.plans import plan_run

pytestmark = pytest.mark.requirement("history")
FIRST = plan_run(7, "2026-11-03T09:00:00Z")
SECOND = replace(plan_run(8, "2026-12-04T09:00:00Z"), run_id=7, attempt=2)
WITHOUT_USAGE = ("activation", "agent", "detection")
FAILS = {"api": "fails"}


@pytest.fixture
def history(tmp_path):
    return tmp_path / "spend.db"


@pytest.fixture
def fetch(monkeypatch, history):
    def fetch(artifacts, **options):
        by_id = {each.id: each for each in artifacts}
        listed = [
            github.RemoteArtifact(e.id, e.name, str(e.run_id), e.created_at, e.expired, None)
            for e in artifacts
        ]

        def save(repository, artifact, file):
            if by_id[artifact.id].api:
                raise github.NotFetched("GitHub answered HTTP 500")
            file.write_bytes(by_id[artifact.id].zip)

        monkeypatch.setattr(github, "list_artifacts", lambda repository: iter(listed))
        monkeypatch.setattr(github, "download", save)
        return collect(repository=FIRST.repository, into=history, **options)

    return fetch


def statuses(*paths):
    """By month. Judging the evidence again must give the same."""
    stored, again = (logs(paths, by="month", declared_only=each).groups for each in (False, True))
    assert [each.status for each in again] == [each.status for each in stored]
    return [each.status for each in stored]


@pytest.mark.parametrize("fault", [{"expired": True}, FAILS])
def test_a_fetched_attempt_does_not_make_up_for_another(fault, fetch, history):
    fetch(uploaded(FIRST, *WITHOUT_USAGE, **fault) + uploaded(SECOND))
    assert statuses(history) == ["unknown", "measured"]
    history.unlink()
    fetch(uploaded(FIRST, *WITHOUT_USAGE) + uploaded(SECOND, **fault))
    assert statuses(history) == ["measured", "unknown"]
    assert [each.status for each in audit(history, run=7, max_aic=99).gates] == ["unsettled"]
    assert audit(history, run=7, attempt=1).total.aic == FIRST.aic


@pytest.mark.parametrize(
    ("missing", "kept", "expected"),
    [
        ([FIRST], SECOND, ["unknown", "measured"]),
        ([SECOND], FIRST, ["measured", "unknown"]),
        ([FIRST, SECOND], FIRST, ["measured", "unknown"]),
        ([FIRST, SECOND], SECOND, ["unknown", "measured"]),
        ([FIRST], FIRST, ["measured"]),
    ],
)
def test_a_folder_makes_up_for_its_own_attempt_only(
    missing, kept, expected, fetch, history, tmp_path
):
    expired = [each for plan in missing for each in uploaded(plan, expired=True)]
    folder = download(tmp_path / "run", plan=kept)
    fetch(expired)
    assert statuses(history, folder) == expected
    collect(folder, into=history)
    collect(download(tmp_path / "poorer", "usage", plan=kept), into=history)
    assert statuses(history) == expected
    fetch(expired)
    assert statuses(history) == expected


def test_the_agents_log_does_not_make_up_for_a_usage_that_had_detections_too(
    fetch, history, tmp_path
):
    fetch(uploaded(FIRST, *WITHOUT_USAGE) + uploaded(FIRST, "usage", **FAILS))
    collect(download(tmp_path / "a", "agent-output-fallback", plan=FIRST), into=history)
    assert statuses(history) == ["partial"]
    collect(download(tmp_path / "b", "detection", plan=FIRST), into=history)
    assert (statuses(history), logs(history).total.aic) == (["measured"], FIRST.aic)


def test_half_of_a_run_is_no_base(fetch, history, tmp_path):
    fetch(
        uploaded(FIRST, "usage", prefix="0123abcd-")
        + [replace(e, id=1) for e in uploaded(FIRST, "usage", prefix="4567abcd-", expired=True)]
    )
    assert audit(history, run=7).total.status == "partial"
    with pytest.raises(PathError, match="no other measured run"):
        compare(history, download(tmp_path / "run", plan=plan_run(9)))


def test_a_missing_run_that_spans_midnight_unsettles_both_months(fetch, history, tmp_path):
    times = {"activation": "2026-11-30T23:50:00Z", "usage": "2026-12-01T00:05:00Z"}
    fetch([replace(e, created_at=times[e.name]) for e in uploaded(FIRST, *times, expired=True)])
    collect(download(tmp_path / "run", plan=plan_run(9)), into=history)
    for window in ({"until": "2026-11-30"}, {"since": "2026-12-01"}):
        assert [each.status for each in logs(history, max_aic=99, **window).gates] == ["unsettled"]
    assert logs(history, max_aic=99, until="2026-11-29").gates[0].status == "passed"


def test_a_forgotten_run_is_not_fetched_again(fetch, history):
    listed = uploaded(FIRST, "activation") + uploaded(plan_run(9), "usage")
    assert fetch(listed).not_measured == 1
    assert fetch(listed, forget="7").forgotten == 1
    assert (fetch(listed).runs, statuses(history)) == (1, ["measured"])
