"""Listing and downloading, through the real gh."""

import json
import random
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from aw_contract.errors import InvalidOption
from aw_contract.history.github import check_repository
from tests.fetching import mock
from tests.fetching.hosted import Artifact
from tests.fetching.mock import answer, refusal
from tests.fetching.rig import GitHub

CALLER = [sys.executable, "-P", Path(__file__).with_name("caller.py")]
NOT_A_LIST = "GitHub's answer is not a list of artifacts"
SECONDARY = "You have exceeded a secondary rate limit."


def called(rig, github, *arguments, before=(), **env):
    outcome = rig.run([*before, *CALLER, *arguments], github, **env)
    assert (outcome.status, outcome.stderr) == (0, "")
    result = json.loads(outcome.stdout)
    return SimpleNamespace(**result, ids=[row["id"] for row in result["listed"]], mock=outcome)


def listed(rig, github, **env):
    return called(rig, github, "list", **env)


def downloaded(rig, artifacts, **env):
    return called(rig, GitHub(artifacts), "download", "{}.zip", **env)


def newest_first(count):
    return [Artifact(number, run_id=number) for number in range(count, 0, -1)]


def not_fetched(reason):
    return {"kind": "NotFetched", "says": reason, "retry_at": None}


def stand_in_for_gh(folder, script):
    folder.mkdir()
    (folder / "gh").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "gh").chmod(0o755)
    return str(folder)


@pytest.mark.parametrize("name", ["a/b", "Some-Org/my_repo.js", "user_corp/.github", "a/-b"])
def test_a_repository_is_an_owner_and_a_name(name):
    assert check_repository(name) is None


@pytest.mark.parametrize(
    "name",
    [
        *("", "a", "a/", "/b", "a/b/c", "a/..", "a/.", "../b", "{owner}/{repo}", ":owner/:repo"),
        *("a/b?x=1", "a/b#c", "a/%2e", "-a/b", "a/b\n", "a/b c", "é/b", "https://host.test/a/b"),
    ],
)
def test_anything_else_is_refused_as_a_repository(name):
    with pytest.raises(InvalidOption, match="repository must be OWNER/REPO"):
        check_repository(name)


@pytest.mark.parametrize(("count", "calls"), [(0, 1), (100, 1), (201, 3)])
def test_a_listing_takes_one_call_for_each_hundred(rig, count, calls):
    result = listed(rig, GitHub(newest_first(count)))

    assert (result.ids, result.listing) == (list(range(count, 0, -1)), None)
    assert len(result.mock.requests) == calls


def test_a_row_keeps_its_facts_and_needs_only_an_id_and_a_name(rig):
    whole = Artifact(7, "agent", run_id=12_345_678_901, expired=True)
    bare = Artifact(8, row={"workflow_run": None, "created_at": None, "digest": None})
    odd = Artifact(9, row={"workflow_run": {}, "created_at": "yesterday", "digest": 1})

    result = listed(rig, GitHub([whole, bare, odd]))

    assert [tuple(row.values()) for row in result.listed] == [
        (7, "agent", "12345678901", whole.created_at, True, whole.digest),
        (8, "usage", "artifact-8", None, False, None),
        (9, "usage", "artifact-9", None, False, None),
    ]
    assert result.listing is None


def test_a_row_that_is_no_artifact_spoils_the_listing_but_not_the_other_rows(rig):
    result = listed(rig, GitHub([Artifact(1, row={"id": "../1"}), *newest_first(101)]))

    assert len(result.ids) == 101
    assert result.listing == not_fetched("GitHub's list has a row that is not an artifact")


def test_artifacts_added_during_a_listing_repeat_no_row(rig):
    result = listed(rig, GitHub(newest_first(150), after_page={1: newest_first(210)}))

    assert (result.ids, result.listing) == (list(range(150, 0, -1)), None)


@pytest.mark.parametrize(("page", "deleted"), [(1, 1), (2, 130), (1, 100)])
def test_artifacts_deleted_during_a_listing_hide_no_other(rig, page, deleted):
    before = newest_first(page * 100 + 50)

    result = listed(rig, GitHub(before, after_page={page: before[deleted:]}))

    assert (sorted(result.ids), result.listing) == (list(range(1, len(before) + 1)), None)


@pytest.mark.parametrize(
    ("second_page", "reason"),
    [
        (mock.SERVER_ERROR, "GitHub answered HTTP 500"),
        (mock.NOT_FOUND, "GitHub answered HTTP 404"),
        (mock.GONE, "GitHub answered HTTP 410"),
        (mock.CUT, "GitHub's answer was cut short"),
        (mock.HANG_UP, "gh got no answer from GitHub"),
        (answer(200, "<html>Sign in to this network</html>"), NOT_A_LIST),
        (answer(200, []), NOT_A_LIST),
        (answer(200, {"total_count": 150, "artifacts": None}), NOT_A_LIST),
        (
            answer(200, {"total_count": 150, "artifacts": []}),
            "GitHub's list does not hold the 150 artifacts that it counts",
        ),
    ],
)
def test_a_cut_listing_keeps_its_first_page_and_is_not_whole(rig, second_page, reason):
    result = listed(rig, GitHub(newest_first(150), pages={2: second_page}))

    assert (len(result.ids), result.listing) == (100, not_fetched(reason))


def test_a_listing_that_always_has_a_next_page_ends(rig):
    endless = {"headers": {"Link": '<next>; rel="next"'}}

    result = listed(rig, GitHub(newest_first(1), pages=dict.fromkeys(range(1, 9), endless)))

    assert result.listing["kind"] == "NotFetched"
    assert len(result.mock.requests) == 2


def test_a_listing_whose_total_keeps_falling_ends(rig):
    more = {"Link": '<next>; rel="next"'}
    pages = {n: answer(200, {"total_count": 300 - n, "artifacts": []}, more) for n in (1, 2)}

    result = listed(rig, GitHub(pages=pages))

    assert result.listing == not_fetched("artifacts kept being deleted while they were listed")


@pytest.mark.parametrize(
    ("first_page", "advice"), [(mock.FORBIDDEN, "actions: read"), (mock.NOT_FOUND, "its name")]
)
def test_a_repository_that_cannot_be_listed_says_what_to_mend(rig, first_page, advice):
    failure = listed(rig, GitHub(pages={1: first_page})).listing

    assert failure["kind"] == "GitHubError"
    assert "example/project" in failure["says"]
    assert advice in failure["says"]


def test_ghs_own_status_for_a_missing_login_says_how_to_log_in(rig, tmp_path):
    # The real gh gives this status only when it knows of no host, and the rig always names one.
    failure = listed(rig, GitHub(), PATH=stand_in_for_gh(tmp_path / "bin", "exit 4")).listing

    assert failure["kind"] == "GitHubError"
    assert "gh auth login" in failure["says"]


def test_a_gh_that_stalls_is_given_up_on(rig, tmp_path):
    stalled = stand_in_for_gh(tmp_path / "bin", "echo 'HTTP/1.1 200 OK'; exec /bin/sleep 600")
    impatient = (
        "from aw_contract.history import github; github._PAGE_SECONDS = 0.2; "
        "list(github.list_artifacts('example/project'))"
    )

    outcome = rig.run([sys.executable, "-c", impatient], GitHub(), PATH=stalled)

    assert "NotFetched" in outcome.stderr.splitlines()[-1]


def test_a_download_is_whole_whatever_the_user_has_set_for_ghs_output(rig):
    # Random bytes hold line ends and escape sequences, which gh must leave alone.
    artifact = Artifact(1, files={"noise": random.Random(1).randbytes(300_000)})
    settings = {"GH_FORCE_TTY": "80", "CLICOLOR_FORCE": "1", "GH_DEBUG": "api", "PAGER": "false"}

    result = downloaded(rig, [artifact], GH_TELEMETRY="true", **settings)

    assert result.downloads == [None]
    assert (rig.work / "1.zip").read_bytes() == artifact.zip
    assert [each["host"] for each in result.mock.requests] == [*[mock.API_HOST] * 2, mock.BLOB_HOST]


def test_a_failed_download_is_tried_once_gives_a_safe_reason_and_leaves_no_file(rig):
    no_length = {"headers": {"Content-Length": None}}
    no_digest = {"digest": None}
    whole = Artifact(0).zip
    damaged = whole[:40] + bytes([whole[40] ^ 0xFF]) + whole[41:]
    cases = [
        ({"api": mock.SERVER_ERROR}, "GitHub answered HTTP 500"),
        ({"api": mock.FORBIDDEN}, "GitHub answered HTTP 403"),
        ({"api": mock.NOT_FOUND}, "GitHub answered HTTP 404"),
        ({"blob": answer(403, "<Error>Signature expired</Error>")}, "GitHub answered HTTP 403"),
        ({"blob": answer(503, "Busy", {"Retry-After": "5"})}, "GitHub answered HTTP 503"),
        ({"blob": mock.HANG_UP}, "gh got no answer from GitHub"),
        ({"blob": mock.CUT}, "GitHub's answer was cut short"),
        ({"blob": mock.CUT | no_length}, "the download does not match its digest"),
        ({"blob": mock.CUT | no_length, "row": no_digest}, "the download is not a whole zip"),
        ({"blob": answer(200, "<html>"), "row": no_digest}, "the download is not a whole zip"),
        ({"served": damaged, "row": no_digest}, "the download is not a whole zip"),
    ]

    result = downloaded(rig, [Artifact(n, **fields) for n, (fields, _) in enumerate(cases)])

    assert result.downloads == [not_fetched(reason) for _, reason in cases]
    assert result.mock.downloads == list(range(len(cases)))
    assert list(rig.work.iterdir()) == []


def test_a_zip_needs_no_digest_of_a_kind_that_we_know(rig):
    artifacts = [Artifact(1, row={"digest": None}), Artifact(2, row={"digest": "other:00"})]

    assert downloaded(rig, artifacts).downloads == [None, None]


def test_a_download_that_is_gone_has_expired(rig):
    (failure,) = downloaded(rig, [Artifact(1, api=mock.GONE)]).downloads

    assert (failure["kind"], failure["says"]) == ("Expired", "the artifact has expired")


def test_a_rate_limit_says_when_it_ends_if_github_does(rig):
    limits = [
        mock.RATE_LIMIT,
        mock.RATE_LIMIT | {"status": 429},
        refusal(403, SECONDARY),
        refusal(429, "Too many requests", {"Retry-After": "soon"}),
        refusal(403, "Limited", {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "9" * 30}),
        refusal(403, SECONDARY, {"Retry-After": "600"}),
    ]
    before = int(time.time())

    failures = downloaded(rig, [Artifact(n, api=each) for n, each in enumerate(limits)]).downloads

    assert {each["kind"] for each in failures} == {"RateLimited"}
    *stated, after_a_wait = [each["retry_at"] for each in failures]
    assert stated == [mock.RESET, mock.RESET, None, None, None]
    assert before + 600 <= after_a_wait <= time.time() + 600


def test_a_rate_limit_on_the_first_page_is_no_lasting_problem(rig):
    failure = listed(rig, GitHub(pages={1: mock.RATE_LIMIT})).listing

    assert (failure["kind"], failure["retry_at"]) == ("RateLimited", mock.RESET)


def test_a_full_disk_is_not_blamed_on_github(rig):
    large = Artifact(1, files={"noise": random.Random(1).randbytes(300_000)})
    (rig.work / "small").mkdir()
    # The mount lasts only as long as the rig's namespace.
    on_a_small_disk = ["/bin/sh", "-c", '/bin/mount -t tmpfs -o size=16k tmpfs small && "$@"', "sh"]

    result = called(rig, GitHub([large]), "download", "small/{}.zip", before=on_a_small_disk)

    (failure,) = result.downloads
    assert failure["kind"] == "UnwritablePath"
    assert failure["says"] == "small/1.zip: cannot be written: No space left on device"
