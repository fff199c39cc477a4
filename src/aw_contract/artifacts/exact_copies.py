"""gh-aw puts a token log into several artifacts. Copies with the same bytes need one reading."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from aw_contract.artifacts.kinds import Kind
from aw_contract.artifacts.lines import read_chunks
from aw_contract.artifacts.runs import Artifact
from aw_contract.errors import UnreadablePath


def with_content_keys(artifacts: Sequence[Artifact]) -> Iterator[tuple[Artifact, Hashable]]:
    """Each artifact, with a key that it shares only with its exact copies in the same phase."""
    phases = [each.phase for each in artifacts if each.kind is Kind.TOKEN_USAGE]
    for artifact in artifacts:
        may_have_copy = artifact.kind is Kind.TOKEN_USAGE and phases.count(artifact.phase) > 1
        digest = _digest(artifact) if may_have_copy and not artifact.is_stream else None
        yield artifact, (artifact.phase, digest) if digest else object()


def _digest(artifact: Artifact) -> bytes | None:
    from hashlib import blake2b  # It loads OpenSSL, which a run with no copies does not need.

    digest = blake2b()
    try:
        for chunk in read_chunks(artifact.source):
            digest.update(chunk)
    except UnreadablePath:
        return None  # It is reported when the file is read in earnest.
    return digest.digest()
