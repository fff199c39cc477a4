"""`collect --repository`, through the real gh, and what `logs` then says. All runs are made up."""

import json
import re
import shlex
import signal
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from tests.builders import ROOT
from tests.fetching import mock
from tests.fetching.hosted import Artifact, uploaded
from tests.fetching.rig import REPOSITORY, GitHub
from tools.made_up.artifacts import artifacts_of, downloaded, write_files
from tools.made_up.plans import plan_run

COMMAND = Path(sys.executable).with_name("aw-contract")
OCTOBER = plan_run(101, "2026-10-12T09:00:00Z")
NOVEMBER = plan_run(102, "2026-11-03T09:00:00Z", workflow="review")
LATE_NOVEMBER = plan_run(103, "2026-11-20T09:00:00Z")
RERUN = replace(plan_run(999, "2026-11-04T09:00:00Z", workflow="review"), run_id=102, attempt=2)
MONTHS = {"October": ("2026-10-01", "2026-10-31"), "November": ("2026-11-01", "2026-11-30")}
PASSES, CANNOT_TELL = 0, 3


@pytest.fixture
def collect(rig):
    def collect(github, *options, status=0, **env):
        github = github if isinstance(github, GitHub) else GitHub(github)
        arguments = ["collect", "--repository", REPOSITORY, *options, "--into", "spend.db"]
        outcome = rig.run([COMMAND, *arguments], github, **env)
        assert outcome.status == status, outcome.said
        assert "Traceback" not in outcome.stderr
        assert not re.search(f"{mock.TOKEN}|{mock.SIGNATURE}", outcome.said)
        return outcome

    return collect


@pytest.fixture
def history(rig):
    return rig.work / "spend.db"


@pytest.fixture
def logs(run_cli, history):
    def logs(*options, path=history):
        result = run_cli("logs", path, *options, "--format", "json")
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return logs


@pytest.fixture
def gate(run_cli, history):
    """The exit status of a budget that the runs are well within, over a month or over all time."""

    def gate(month=None):
        span = ["--since", MONTHS[month][0], "--until", MONTHS[month][1]] if month else []
        return run_cli("logs", history, *span, "--max-aic", "1000000").exit_code

    return gate


def usage_of(*plans, **changes):
    return [each for plan in plans for each in uploaded(plan, "usage", **changes)]


def ids_of(artifacts):
    return sorted(each.id for each in artifacts)


def foreign(count):
    """Artifacts of other workflows, to fill the listing's pages."""
    return [Artifact(number, "coverage", run_id=5000 + number) for number in range(1, count + 1)]


def bill(report):
    return report["total"]["aic"], report["total"]["status"]


def whole_bill(*plans):
    return pytest.approx(sum(plan.aic for plan in plans)), "measured"


def without_paths(value):
    if isinstance(value, dict):
        return {key: without_paths(each) for key, each in value.items() if key != "path"}
    return [without_paths(each) for each in value] if isinstance(value, list) else value


@pytest.mark.parametrize("names", [("usage",), ("usage", "agent")], ids=",".join)
def test_figures_equal_those_of_the_same_runs_as_folders(collect, logs, tmp_path, names):
    plans = (OCTOBER, NOVEMBER)
    for plan in plans:
        chosen = {name: artifacts_of(plan)[name] for name in names}
        write_files(tmp_path / "runs" / f"run-{plan.run_id}", downloaded(chosen))

    outcome = collect([*uploaded(NOVEMBER), *uploaded(OCTOBER)], "--artifacts", ",".join(names))

    assert outcome.downloads == ids_of(each for plan in plans for each in uploaded(plan, *names))
    assert bill(logs()) == whole_bill(*plans)
    for by in ("agent", "month,workflow"):
        from_folders = logs("--by", by, path=tmp_path / "runs")
        assert without_paths(logs("--by", by)) == without_paths(from_folders)


def test_runs_are_found_on_every_page_and_other_workflows_are_ignored(collect, logs):
    others = foreign(230)
    listing = [*usage_of(LATE_NOVEMBER), *others[:120], *usage_of(NOVEMBER), *others[120:]]
    gone = Artifact(999, "coverage", run_id=7, expired=True)

    outcome = collect([*listing, gone, *usage_of(OCTOBER)])

    assert outcome.downloads == ids_of(usage_of(OCTOBER, NOVEMBER, LATE_NOVEMBER))
    assert len(outcome.sent_to(mock.API_HOST)) == 3 + len(outcome.downloads)
    assert sorted(run["run"] for run in logs()["runs"]) == ["101", "102", "103"]
    assert bill(logs()) == whole_bill(OCTOBER, NOVEMBER, LATE_NOVEMBER)


def test_no_token_follows_a_redirect_and_no_other_call_is_made(collect):
    (usage,) = usage_of(OCTOBER)
    listing = f"/repos/{REPOSITORY}/actions/artifacts"

    sent = collect([usage]).requests

    assert [(each["host"], each["path"], each["authorization"]) for each in sent] == [
        (mock.API_HOST, listing, f"token {mock.TOKEN}"),
        (mock.API_HOST, f"{listing}/{usage.id}/zip", f"token {mock.TOKEN}"),
        (mock.BLOB_HOST, f"{listing}/{usage.id}/zip", None),
    ]


def test_only_usage_is_downloaded_under_a_reusable_workflows_prefix_too(collect, logs):
    outcome = collect([*uploaded(NOVEMBER, prefix="0a1b2c3d-"), *uploaded(OCTOBER)])

    assert outcome.downloads == ids_of(usage_of(OCTOBER) + usage_of(NOVEMBER, prefix="0a1b2c3d-"))
    assert bill(logs()) == whole_bill(OCTOBER, NOVEMBER)


def test_two_calls_of_a_reusable_workflow_in_one_run_both_count(collect, logs):
    second = replace(RERUN, attempt=1)
    first_call = usage_of(NOVEMBER, prefix="0a1b2c3d-")
    second_call = [replace(each, id=1) for each in usage_of(second, prefix="12345678-")]

    collect(first_call + second_call)

    assert bill(logs()) == whole_bill(NOVEMBER, second)


def test_an_artifact_whose_name_only_resembles_usage_is_ignored(collect, logs):
    names = ("disk-usage", "usage-report", "2026-usage", "usage 2")
    alike = [Artifact(number, name, run_id=number) for number, name in enumerate(names, 1)]

    assert collect(alike + usage_of(OCTOBER)).downloads == ids_of(usage_of(OCTOBER))
    assert bill(logs()) == whole_bill(OCTOBER)


@pytest.mark.parametrize("usage", [[], usage_of(OCTOBER, expired=True)], ids=["none", "expired"])
def test_the_other_artifacts_stand_in_for_usage(collect, logs, usage):
    others = uploaded(OCTOBER, "activation", "agent", "detection")
    not_gh_aws = Artifact(1, "coverage", OCTOBER.run_id)

    outcome = collect([*usage, *others, not_gh_aws])

    assert outcome.downloads == ids_of(others)
    assert bill(logs()) == whole_bill(OCTOBER)


def test_the_other_artifacts_stand_in_for_usage_that_turns_out_to_be_gone(collect, logs):
    listing = uploaded(OCTOBER, "agent", "detection") + usage_of(OCTOBER, api=mock.GONE)

    assert collect(listing).downloads == ids_of(listing)
    assert bill(logs()) == whole_bill(OCTOBER)


def test_artifacts_for_which_github_names_no_run_count_once(collect, logs):
    collect(uploaded(OCTOBER, row={"workflow_run": None}))

    assert bill(logs()) == whole_bill(OCTOBER)
    assert [run["run"] for run in logs()["runs"]] == ["101"]


def test_both_attempts_of_a_run_count(collect, logs):
    collect(usage_of(RERUN, NOVEMBER))

    assert bill(logs()) == whole_bill(NOVEMBER, RERUN)


@pytest.mark.parametrize("lacking", [[1], [2], [1, 2]], ids=["first", "second", "both"])
def test_an_attempt_that_uploaded_no_usage_counts(collect, logs, lacking):
    listing = [
        artifact
        for plan in (RERUN, NOVEMBER)
        for artifact in uploaded(plan)
        if artifact.name != "usage" or plan.attempt not in lacking
    ]

    collect(listing)

    assert bill(logs()) == whole_bill(NOVEMBER, RERUN)


def test_an_attempt_made_after_the_first_call_is_added(collect, logs):
    collect(usage_of(NOVEMBER))

    assert collect(usage_of(RERUN, NOVEMBER)).downloads == ids_of(usage_of(RERUN))
    assert bill(logs()) == whole_bill(NOVEMBER, RERUN)


def test_an_expired_attempt_is_missing_though_the_other_was_fetched(collect, logs, gate):
    outcome = collect(usage_of(RERUN) + usage_of(NOVEMBER, expired=True))

    assert outcome.downloads == ids_of(usage_of(RERUN))
    assert logs()["total"]["aic"] == pytest.approx(RERUN.aic)
    assert gate("November") == CANNOT_TELL


def test_each_artifact_is_downloaded_once_over_several_calls(collect, logs):
    without_usage = uploaded(NOVEMBER, "agent", "detection")
    earlier = without_usage + uploaded(OCTOBER)

    assert collect(earlier).downloads == ids_of(without_usage + usage_of(OCTOBER))
    first = logs()
    assert collect(earlier).downloads == []
    assert logs() == first
    assert collect(uploaded(LATE_NOVEMBER) + earlier).downloads == ids_of(usage_of(LATE_NOVEMBER))
    assert bill(logs()) == whole_bill(OCTOBER, NOVEMBER, LATE_NOVEMBER)


def test_a_run_that_was_under_way_is_completed_by_the_next_call(collect, logs):
    collect(uploaded(OCTOBER, "activation"))

    assert collect(uploaded(OCTOBER)).downloads == ids_of(usage_of(OCTOBER))
    assert bill(logs()) == whole_bill(OCTOBER)
    assert len(logs()["runs"]) == 1


def test_asking_for_agent_later_downloads_only_that(collect, logs):
    collect(uploaded(OCTOBER))

    outcome = collect(uploaded(OCTOBER), "--artifacts", "usage,agent")

    assert outcome.downloads == ids_of(uploaded(OCTOBER, "agent"))
    assert bill(logs()) == whole_bill(OCTOBER)


def test_no_zip_and_no_signed_address_is_kept(collect, rig, history):
    broken = usage_of(NOVEMBER, blob=mock.CUT) + usage_of(LATE_NOVEMBER, blob=mock.HANG_UP)

    collect(broken + usage_of(OCTOBER), status=3)

    assert [*rig.work.iterdir(), *rig.tmp.iterdir()] == [history]
    assert mock.SIGNATURE.encode() not in history.read_bytes()


def test_a_few_artifacts_are_downloaded_at_a_time(collect, logs):
    plans = [plan_run(number) for number in range(1, 9)]

    outcome = collect(GitHub(usage_of(*plans), side_by_side=2))

    assert 2 <= outcome.most_at_once <= 4
    assert bill(logs()) == whole_bill(*plans)


def test_since_leaves_out_earlier_runs_wherever_they_are_listed(collect, logs):
    long_gone = usage_of(plan_run(100, "2026-07-01T09:00:00Z"), expired=True)
    listing = usage_of(OCTOBER) + long_gone + foreign(100) + usage_of(NOVEMBER)

    assert collect(listing, "--since", "2026-11-01").downloads == ids_of(usage_of(NOVEMBER))
    assert bill(logs()) == whole_bill(NOVEMBER)


def test_a_month_of_which_since_left_out_a_run_passes_no_gate(collect, gate):
    listing = usage_of(OCTOBER, NOVEMBER, LATE_NOVEMBER)

    collect(listing, "--since", "2026-11-10")
    assert (gate(), gate("November")) == (PASSES, CANNOT_TELL)

    assert collect(listing, "--since", "2026-11-01").downloads == ids_of(usage_of(NOVEMBER))
    assert (gate("October"), gate("November")) == (CANNOT_TELL, PASSES)


def test_since_does_not_miss_a_run_that_was_forgotten(collect, gate, run_cli, history):
    listing = usage_of(NOVEMBER, LATE_NOVEMBER)
    collect(listing)
    assert run_cli("collect", "--forget", "102", "--into", history).exit_code == 0

    collect(listing, "--since", "2026-11-10")

    assert gate("November") == PASSES


def test_several_repositories_go_into_one_history(collect, logs):
    other = plan_run(201, repository="example/other")
    github = GitHub(usage_of(OCTOBER), others={other.repository: usage_of(other)})

    collect(github, "--repository", other.repository)

    groups = logs("--by", "repository")["groups"]
    credits = {group["key"]: group["aic"] for group in groups}
    assert credits == pytest.approx({REPOSITORY: OCTOBER.aic, other.repository: other.aic})


@pytest.mark.parametrize(
    ("fault", "status", "reason"),
    [
        ({"expired": True}, 0, "expired"),
        ({"api": mock.GONE}, 0, "expired"),
        ({"api": mock.SERVER_ERROR}, 3, "HTTP 500"),
        ({"api": mock.FORBIDDEN}, 3, "HTTP 403"),
        ({"blob": mock.CUT}, 3, "cut short"),
    ],
    ids=["flagged", "410", "500", "403", "cut"],
)
def test_a_run_that_was_not_fetched_spoils_only_its_month_until_it_is(
    collect, logs, gate, fault, status, reason
):
    others = usage_of(LATE_NOVEMBER, OCTOBER)

    outcome = collect(usage_of(NOVEMBER, **fault) + others, status=status)

    assert reason in outcome.said
    assert "rate limit" not in outcome.said
    assert len(outcome.downloads) == (2 if "expired" in fault else 3)
    on_its_day = logs("--since", "2026-11-03", "--until", "2026-11-03")["runs"]
    assert [(run["run"], run["total"]["status"]) for run in on_its_day] == [("102", "unknown")]
    assert (gate("October"), gate("November")) == (PASSES, CANNOT_TELL)

    assert collect(usage_of(NOVEMBER) + others).downloads == ids_of(usage_of(NOVEMBER))
    assert gate("November") == PASSES
    assert bill(logs()) == whole_bill(OCTOBER, NOVEMBER, LATE_NOVEMBER)


@pytest.mark.parametrize(
    "selection", [("--repository", REPOSITORY), ("--workflow", "triage")], ids=lambda pair: pair[0]
)
def test_a_selection_that_may_hold_a_missing_run_passes_no_gate(
    collect, run_cli, history, selection
):
    collect(usage_of(LATE_NOVEMBER, expired=True) + usage_of(OCTOBER))

    assert run_cli("logs", history, *selection, "--max-aic", "1000000").exit_code == CANNOT_TELL


def test_a_missing_run_stays_missing_once_github_no_longer_lists_it(collect, gate):
    collect(usage_of(NOVEMBER, api=mock.SERVER_ERROR) + usage_of(OCTOBER), status=3)

    collect(usage_of(OCTOBER))

    assert (gate("October"), gate("November")) == (PASSES, CANNOT_TELL)


def test_a_run_that_was_fetched_keeps_its_figures_once_it_has_expired(collect, logs, gate):
    collect(uploaded(OCTOBER))
    before = logs()

    for later in (uploaded(OCTOBER, expired=True), []):
        assert collect(later).downloads == []
        assert logs() == before
    assert gate() == PASSES


def test_a_kill_among_the_downloads_passes_no_gate_and_the_next_call_carries_on(
    rig, collect, logs, gate
):
    collect(usage_of(OCTOBER))
    artifacts = usage_of(LATE_NOVEMBER, NOVEMBER, OCTOBER)
    program = (
        "import os, aw_contract; aw_contract.collect("
        f"repository={REPOSITORY!r}, into='spend.db', progress=lambda *_: os.kill(os.getpid(), 9))"
    )

    killed = rig.run([sys.executable, "-c", program], GitHub(artifacts))

    assert killed.status == -signal.SIGKILL, killed.said
    assert killed.downloads
    assert (gate("October"), gate("November")) == (PASSES, CANNOT_TELL)
    collect(artifacts)
    assert bill(logs()) == whole_bill(OCTOBER, NOVEMBER, LATE_NOVEMBER)


def test_a_rate_limit_on_a_download_keeps_what_is_done(collect, logs, gate):
    rest = [plan_run(number, "2026-11-10T09:00:00Z") for number in range(130, 110, -1)]
    latest = plan_run(140, "2026-12-01T09:00:00Z")
    # One run that works is at each end, so it does not matter which end is fetched first.
    limited = usage_of(latest) + usage_of(*rest, api=mock.RATE_LIMIT) + usage_of(OCTOBER)

    outcome = collect(limited, status=3)

    assert "rate limit" in outcome.said
    assert re.search("2030-01-01.12:00", outcome.said)
    assert len(outcome.downloads) < len(rest) / 2
    done = [plan for plan in (latest, OCTOBER) if usage_of(plan)[0].id in outcome.downloads]
    assert done
    assert logs()["total"]["aic"] == pytest.approx(sum(plan.aic for plan in done))
    assert len(logs()["runs"]) == len(limited)
    assert gate("November") == CANNOT_TELL

    everything = [latest, *rest, OCTOBER]
    left = [plan for plan in everything if plan not in done]
    assert collect(usage_of(*everything)).downloads == ids_of(usage_of(*left))
    assert bill(logs()) == whole_bill(*everything)


@pytest.mark.parametrize(
    ("second_page", "said"),
    [(mock.RATE_LIMIT, "2030-01-01.12:00"), (mock.SERVER_ERROR, "HTTP 500")],
    ids=["rate limit", "500"],
)
def test_no_gate_passes_after_a_cut_listing_until_one_is_whole(
    collect, logs, gate, second_page, said
):
    listing = usage_of(NOVEMBER, OCTOBER) + foreign(100) + usage_of(LATE_NOVEMBER)

    first = collect(GitHub(listing, pages={2: second_page}), status=3)

    assert re.search(said, first.said)
    # No order is promised, so the unread pages may hold a run of any date.
    assert [gate(), gate("October"), gate("November")] == [CANNOT_TELL] * 3

    second = collect(listing)

    plans = (OCTOBER, NOVEMBER, LATE_NOVEMBER)
    assert sorted(first.downloads + second.downloads) == ids_of(usage_of(*plans))
    assert bill(logs()) == whole_bill(*plans)
    assert gate() == PASSES


def test_a_call_with_since_also_carries_on_a_cut_listing_of_earlier_runs(collect, logs):
    earlier = plan_run(100, "2026-10-02T09:00:00Z")
    listing = usage_of(NOVEMBER, OCTOBER) + foreign(100) + usage_of(earlier)
    collect(GitHub(listing, pages={2: mock.SERVER_ERROR}), status=3)

    outcome = collect(listing, "--since", "2026-11-01")

    assert outcome.downloads == ids_of(usage_of(earlier))
    assert bill(logs()) == whole_bill(earlier, OCTOBER, NOVEMBER)


def test_a_repository_that_a_rate_limit_kept_unlisted_passes_no_gate(collect, gate):
    other = plan_run(201, repository="example/other")
    collect(usage_of(NOVEMBER))
    others = {other.repository: usage_of(other)}
    limited = GitHub(usage_of(NOVEMBER), others, pages={1: mock.RATE_LIMIT})

    collect(limited, "--repository", other.repository, status=3)
    collect(usage_of(NOVEMBER))

    assert gate("November") == CANNOT_TELL


def test_an_empty_repository_gives_a_history_that_can_be_added_to(collect, logs, history):
    outcome = collect([])

    assert len(outcome.requests) == 1
    assert history.is_file()
    collect(usage_of(OCTOBER))
    assert bill(logs()) == whole_bill(OCTOBER)


@pytest.mark.parametrize(
    ("env", "advice"),
    [
        ({"PATH": "/no-such-folder"}, "https://cli.github.com"),
        ({"GH_TOKEN": None}, "gh auth login"),
        ({"GH_TOKEN": "revoked"}, "gh auth login"),
    ],
    ids=["gh missing", "logged out", "login refused"],
)
def test_without_a_working_gh_it_says_how_to_mend_it(collect, rig, env, advice):
    outcome = collect(usage_of(OCTOBER), status=2, **env)

    assert advice in outcome.stderr
    assert len(outcome.requests) <= 1
    assert list(rig.tmp.iterdir()) == []


def test_a_repository_that_is_not_found_is_named(collect):
    outcome = collect([], "--repository", "example/mistyped", status=2)

    assert "example/mistyped: the repository was not found" in outcome.stderr


def test_a_name_that_is_no_repository_is_refused_before_any_call(collect):
    outcome = collect([], "--repository", "example/..", status=2)

    assert "OWNER/REPO" in outcome.stderr
    assert outcome.requests == []


def test_the_readmes_two_commands_lead_from_a_repository_to_its_bill(rig):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)
    block = next((each for each in blocks if "aw-contract collect --repository" in each), "")
    lines = block.replace("OWNER/REPO", REPOSITORY).splitlines()
    commands = [shlex.split(line, comments=True) for line in lines if line.startswith("aw-")]
    assert [words[1] for words in commands] == ["collect", "logs"]
    github = GitHub(uploaded(NOVEMBER) + uploaded(OCTOBER))

    fetched, shown = (rig.run([COMMAND, *words[1:]], github) for words in commands)

    assert (fetched.status, shown.status) == (0, 0), fetched.said + shown.said
    assert shown.requests == []
    for month, plan in (("2026-10", OCTOBER), ("2026-11", NOVEMBER)):
        assert re.search(rf"{month}.*{plan.aic:.2f}", shown.stdout), shown.stdout
