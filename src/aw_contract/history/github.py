"""Lists and downloads a repository's artifacts through `gh api`, which has the user's login.

Each call starts its own gh and shares nothing, so any thread may make one.
"""

from __future__ import annotations

import hashlib
import io
import json
import os
import re
import shutil
import subprocess
import threading
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import IO, NamedTuple

from aw_contract.errors import ContractError, InvalidOption, UnwritablePath

_REPOSITORY = re.compile(r"\w[\w-]*/(?!\.\.?$)[\w.-]+", re.ASCII)
_STATUS_LINE = re.compile(rb"HTTP/[0-9.]+ ([0-9]{3})\b")
_PAGE_SIZE = 100
_MOST_STEPS_BACK = 20
_LONGEST_REFUSAL = 2**16
# gh itself waits for ever on a connection that has stalled.
_PAGE_SECONDS = 120
_DOWNLOAD_SECONDS = 1800
_GH_NEEDS_LOGIN = 4
# Whatever the user has set, gh prints the answer as it came and makes no call of its own.
_GH_SETTINGS = {
    "GH_FORCE_TTY": "",
    "CLICOLOR_FORCE": "0",
    "NO_COLOR": "1",
    "GH_PAGER": "",
    "GH_PROMPT_DISABLED": "1",
    "GH_NO_UPDATE_NOTIFIER": "1",
    "GH_TELEMETRY": "false",
}
_HOW_TO_LOG_IN = "run `gh auth login`, or set GH_TOKEN"
_NOT_A_LIST = "GitHub's answer is not a list of artifacts"


class RemoteArtifact(NamedTuple):
    """A row of a repository's list of artifacts."""

    id: int
    name: str
    run_id: str
    """`artifact-ID` if GitHub names no run, so that its spend is still counted."""
    created_at: str | None
    is_expired: bool
    digest: str | None


class GitHubError(ContractError):
    """Nothing can be fetched until the user mends gh, its login or the repository's name."""


class NotFetched(Exception):
    """This call failed, and a later one may work. The reason is safe to show and to store."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Expired(NotFetched):
    """GitHub has deleted the artifact."""

    def __init__(self, reason: str = "the artifact has expired") -> None:
        super().__init__(reason)


class RateLimited(NotFetched):
    """GitHub refuses every call until `retry_at`, which it does not always give."""

    def __init__(
        self, reason: str = "GitHub's rate limit was reached", retry_at: datetime | None = None
    ) -> None:
        super().__init__(reason)
        self.retry_at = retry_at


class _Refused(NotFetched):
    """What a status means depends on the call that got it."""

    def __init__(self, status: int) -> None:
        super().__init__(f"GitHub answered HTTP {status}")
        self.status = status


class _Page(NamedTuple):
    rows: list[object]
    total: int
    has_next: bool


def check_repository(name: str) -> None:
    """The name becomes part of a URL, in which gh also fills in words such as `{owner}`."""
    if not _REPOSITORY.fullmatch(name):
        raise InvalidOption("repository", f"must be OWNER/REPO, not {name!r}")


def list_artifacts(repository: str) -> Iterator[RemoteArtifact]:
    """Each artifact once. The list is whole only if it ends without raising."""
    check_repository(repository)
    seen: set[int] = set()
    is_whole = True
    for page in _pages(repository):
        for artifact in map(_artifact_of, page.rows):
            if artifact is None:
                is_whole = False
            elif artifact.id not in seen:
                seen.add(artifact.id)
                yield artifact
    if not is_whole:
        raise NotFetched("GitHub's list has a row that is not an artifact")


def download(repository: str, artifact: RemoteArtifact, file: Path) -> None:
    """Write the artifact's zip to `file`. A call that raises leaves no file."""
    check_repository(repository)
    try:
        _save(f"repos/{repository}/actions/artifacts/{artifact.id}/zip", file)
        _check_zip(file, artifact.digest)
    except BaseException:
        with suppress(OSError):
            file.unlink()
        raise


def _pages(repository: str) -> Iterator[_Page]:
    """Pages that leave no row out, though they may overlap.

    A new artifact pushes rows on to the next page, which only repeats them. A deleted one pulls
    rows back to a page that was already read, so a fall in the total means reading that again.
    """
    covered = steps_back = 0
    total: int | None = None
    while True:
        start = covered - covered % _PAGE_SIZE
        page = _page(repository, start // _PAGE_SIZE + 1, is_first_call=total is None)
        yield page
        deleted = 0 if total is None else max(0, total - page.total)
        covered, total = max(0, covered - deleted), page.total
        if covered < start:
            steps_back += 1
            if steps_back > _MOST_STEPS_BACK:
                raise NotFetched("artifacts kept being deleted while they were listed")
        elif not page.has_next and start + len(page.rows) >= total:
            return
        elif page.has_next and start < total:
            covered = start + _PAGE_SIZE
        else:
            raise NotFetched(f"GitHub's list does not hold the {total} artifacts that it counts")


def _page(repository: str, number: int, is_first_call: bool) -> _Page:
    path = f"repos/{repository}/actions/artifacts?per_page={_PAGE_SIZE}&page={number}"
    body = io.BytesIO()
    try:
        headers = _get(path, body, _PAGE_SECONDS)
    except _Refused as refused:
        if is_first_call and (problem := _lasting_problem(repository, refused.status)):
            raise GitHubError(problem) from None
        raise
    try:
        listing = json.loads(body.getvalue())
    except (ValueError, RecursionError):
        raise NotFetched(_NOT_A_LIST) from None
    match listing:
        case {"artifacts": list(rows), "total_count": int(total)}:
            return _Page(rows, total, 'rel="next"' in headers.get("link", ""))
    raise NotFetched(_NOT_A_LIST)


def _lasting_problem(repository: str, status: int) -> str | None:
    return {
        401: f"gh is not logged in, or GitHub refused its login; {_HOW_TO_LOG_IN}",
        403: f"{repository}: gh's login is not permitted to list its artifacts (HTTP 403); "
        "it needs the permission `actions: read`, and any single sign-on that the owner requires",
        404: f"{repository}: the repository was not found (HTTP 404); "
        "check its name, and with `gh auth status` that the login can see it",
    }.get(status)


def _artifact_of(row: object) -> RemoteArtifact | None:
    match row:
        case {"id": int(number), "name": str(name), **rest} if not isinstance(number, bool):
            run, digest = rest.get("workflow_run"), rest.get("digest")
            run_id = run.get("id") if isinstance(run, dict) else None
            return RemoteArtifact(
                id=number,
                name=name,
                run_id=str(run_id) if type(run_id) is int else f"artifact-{number}",
                created_at=_time_or_none(rest.get("created_at")),
                is_expired=rest.get("expired") is True,
                digest=digest if isinstance(digest, str) else None,
            )
    return None


def _time_or_none(value: object) -> str | None:
    with suppress(ValueError):
        if isinstance(value, str) and datetime.fromisoformat(value).tzinfo:
            return value
    return None


def _save(path: str, file: Path) -> None:
    try:
        with file.open("wb") as output:
            _get(path, output, _DOWNLOAD_SECONDS)
    except _Refused as refused:
        if refused.status == 410:
            raise Expired from None
        raise
    except OSError as error:
        raise UnwritablePath(str(file), f"cannot be written: {error.strerror}") from error


def _check_zip(file: Path, digest: str | None) -> None:
    algorithm, _, expected = (digest or "").lower().partition(":")
    has_digest = algorithm == "sha256"
    if has_digest:
        with file.open("rb") as content:
            if hashlib.file_digest(content, algorithm).hexdigest() != expected:
                raise NotFetched("the download does not match its digest")
    try:
        with zipfile.ZipFile(file) as archive:
            # Without a digest, only unpacking every member shows that none is damaged.
            is_whole = has_digest or archive.testzip() is None
    except Exception:  # Each decompressor has errors of its own.
        is_whole = False
    if not is_whole:
        raise NotFetched("the download is not a whole zip")


def _get(path: str, body: IO[bytes], seconds: float) -> dict[str, str]:
    """Copy a successful answer to `body`, and give its headers by their lower-case names."""
    with _start_gh(path) as gh:
        assert gh.stdout is not None
        deadline = threading.Timer(seconds, gh.kill)
        deadline.daemon = True
        deadline.start()
        try:
            status, headers = _read_head(gh.stdout)
            if status is not None and status != 200:
                raise _refusal(status, headers, gh.stdout.read(_LONGEST_REFUSAL))
            shutil.copyfileobj(gh.stdout, body)
            exit_status = gh.wait()
        finally:
            deadline.cancel()
            gh.kill()
    if exit_status == _GH_NEEDS_LOGIN:
        raise GitHubError(f"gh is not logged in; {_HOW_TO_LOG_IN}")
    if status is None:
        raise NotFetched("gh got no answer from GitHub")
    if exit_status:
        raise NotFetched("GitHub's answer was cut short")
    return headers


def _start_gh(path: str) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            # Only the headers say when a rate limit ends. After a redirect they are the last ones.
            ["gh", "api", "--include", path],
            env=os.environ | _GH_SETTINGS,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            # gh's errors quote the signed address of a download.
            stderr=subprocess.DEVNULL,
        )
    except FileNotFoundError:
        raise GitHubError(
            "fetching needs the GitHub CLI, and gh is not on PATH; "
            f"install it from https://cli.github.com, then {_HOW_TO_LOG_IN}"
        ) from None
    except OSError as error:
        raise GitHubError(f"gh cannot be started: {error.strerror}") from error


def _read_head(output: IO[bytes]) -> tuple[int | None, dict[str, str]]:
    status = _STATUS_LINE.match(output.readline())
    if status is None:
        return None, {}
    headers = {}
    while line := output.readline().strip():
        name, _, value = line.decode("latin-1").partition(":")
        headers[name.lower()] = value.strip()
    return int(status[1]), headers


def _refusal(status: int, headers: Mapping[str, str], body: bytes) -> NotFetched:
    is_used_up = headers.get("x-ratelimit-remaining") == "0"
    # A secondary limit may show only in the message.
    names_a_limit = is_used_up or "retry-after" in headers or b"rate limit" in body.lower()
    if status == 429 or (status == 403 and names_a_limit):
        return RateLimited(retry_at=_retry_at(headers, is_used_up))
    return _Refused(status)


def _retry_at(headers: Mapping[str, str], is_used_up: bool) -> datetime | None:
    times = []
    with suppress(KeyError, ValueError, OverflowError):
        now = datetime.now(UTC).replace(microsecond=0)
        times.append(now + timedelta(seconds=int(headers["retry-after"])))
    # Every answer has this header, but it tells only of the hourly limit.
    if is_used_up:
        with suppress(KeyError, ValueError, OverflowError, OSError):
            times.append(datetime.fromtimestamp(int(headers["x-ratelimit-reset"]), UTC))
    return max(times, default=None)
