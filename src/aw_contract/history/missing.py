"""Stand-ins for what was not fetched, so that its spend is unknown and not absent."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from aw_contract.artifacts.identity import RunIdentity, repository_key
from aw_contract.artifacts.inventory import Inventory
from aw_contract.artifacts.layout import folder_name
from aw_contract.contract import NEWEST
from aw_contract.contract.findings import FindingLog
from aw_contract.evidence.facts import Evidence, Unfetched
from aw_contract.history.choosing import USAGE, Uploads
from aw_contract.history.downloads import Download, Missing, place_of
from aw_contract.history.github import RemoteArtifact
from aw_contract.requests.ledger import Ledger
from aw_contract.requests.request import AGENT, PHASES


def missing_artifact(uploads: Uploads, artifact: RemoteArtifact, why: str | None) -> Download:
    """With no `why`, it has expired."""
    name, run_id = folder_name(artifact.name), artifact.run_id
    what = f"its `{name.name}` artifact {f'was not fetched: {why}' if why else 'has expired'}"
    held = uploads.artifacts if name.name == USAGE else [artifact]
    download = _stand_in(
        Inventory(uploads.path, run_id, name.call, has_side_files=True),
        RunIdentity(run_id, repository=uploads.repository, created_at=artifact.created_at),
        Unfetched(what, is_expired=not why),
        Missing(str(artifact.id), (*dict.fromkeys(map(_phase_of, [artifact, *held])),)),
    )
    download.evidence.may_have_begun_at = uploads.artifacts[0].created_at
    return replace(download, attempt=uploads.attempt)


def _phase_of(artifact: RemoteArtifact) -> str:
    return kind if (kind := folder_name(artifact.name).kind) in PHASES else AGENT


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
        Unfetched(f"not all of the artifacts of {repository} were listed: {why}", is_expired=False),
        Missing(_list_key(repository, since), (AGENT,)),
    )


def _stand_in(
    held: Inventory, identity: RunIdentity, unfetched: Unfetched, missing: Missing
) -> Download:
    log = FindingLog(NEWEST.version)
    evidence = Evidence(held, identity, log=log, ledger=Ledger(log))
    evidence.phases[missing.phases[0]].unfetched.append(unfetched)
    return Download(evidence, place_of(missing.key), missing=missing)
