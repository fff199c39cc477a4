"""Stand-ins for what was not fetched, so that its spend is unknown and not absent."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import datetime

from aw_contract.artifacts.identity import RunIdentity, repository_key
from aw_contract.artifacts.inventory import Inventory
from aw_contract.artifacts.layout import folder_name
from aw_contract.contract import NEWEST
from aw_contract.contract.findings import FindingLog
from aw_contract.evidence.facts import Evidence, Unfetched
from aw_contract.history.downloads import Download, Missing, place_of
from aw_contract.history.github import RemoteArtifact
from aw_contract.requests.ledger import Ledger
from aw_contract.requests.request import AGENT, PHASES


def path_of(repository: str, artifact: RemoteArtifact) -> str:
    return f"{repository}/run-{artifact.run_id}"


def missing_artifact(
    repository: str, artifact: RemoteArtifact, run: Sequence[RemoteArtifact], why: str | None
) -> Download:
    """`run` has all of its attempt's artifacts, in order. With no `why`, it has expired."""
    name = folder_name(artifact.name)
    what = f"its `{name.name}` artifact {f'was not fetched: {why}' if why else 'has expired'}"
    download = _stand_in(
        Inventory(path_of(repository, artifact), artifact.run_id, name.call, has_side_files=True),
        RunIdentity(artifact.run_id, repository=repository, created_at=artifact.created_at),
        name.kind if name.kind in PHASES else AGENT,
        Unfetched(what, is_expired=not why),
        Missing(str(artifact.id), name.name, is_expired=not why),
    )
    download.evidence.may_have_begun_at = run[0].created_at
    return download


def cut_lists_of(repository: str, keys: Iterable[str]) -> dict[str, datetime | None]:
    """Among the keys of what is missing, those of its lists, each with the `since` of its call."""
    start = _list_key(repository, None)
    own = {key: key.removeprefix(start) for key in keys if key.startswith(start)}
    return {key: datetime.fromisoformat(since) if since else None for key, since in own.items()}


def _list_key(repository: str, since: datetime | None) -> str:
    return f"list {repository_key(repository)} {since.isoformat() if since else ''}"


def missing_list(repository: str, since: datetime | None, why: str) -> Download:
    """GitHub lists artifacts in no order, so the runs that a cut list hides may be of any date."""
    return _stand_in(
        Inventory(f"{repository}/unlisted-runs", "unlisted", has_side_files=True),
        RunIdentity(repository=repository),
        AGENT,
        Unfetched(f"not all of the artifacts of {repository} were listed: {why}", is_expired=False),
        Missing(_list_key(repository, since), None),
    )


def _stand_in(
    held: Inventory, identity: RunIdentity, phase: str, unfetched: Unfetched, missing: Missing
) -> Download:
    log = FindingLog(NEWEST.version)
    evidence = Evidence(held, identity, log=log, ledger=Ledger(log))
    evidence.phases[phase].unfetched.append(unfetched)
    return Download(evidence, place_of(held.path), missing=missing)
