"""What `collect` says that it did."""

from __future__ import annotations

from collections.abc import Iterator

from aw_contract.cli.render.findings import text_findings, unread
from aw_contract.cli.render.tables import wrapped
from aw_contract.history.collecting import Collection
from aw_contract.sentences import counted, counted_with_verb


def text_lines(collection: Collection) -> Iterator[str]:
    yield from text_findings(unread(collection.skipped))
    yield from (line for sentence in _sentences(collection) for line in wrapped(sentence))


def _sentences(done: Collection) -> Iterator[str]:
    if done.forgotten:
        yield f"Forgot {counted(done.forgotten, 'run')}."
    updated = f" and updated {done.updated:,}" if done.updated else ""
    holds = f"{done.history} holds {counted(done.runs, 'run')}"
    yield f"Added {counted(done.added, 'run')}{updated}; {holds}."
    if done.not_measured:
        runs = counted_with_verb(done.not_measured, "run", "is", "are")
        why = f", {done.expired:,} because an artifact has expired" if done.expired else ""
        yield f"{runs} not measured{why}. `aw-contract logs` says what each lacks."
    yield from done.failures
    if done.failures:
        yield f"What is done is kept, and the rest is stored as unknown. {_when_to_retry(done)}"


def _when_to_retry(done: Collection) -> str:
    if done.retry_at:
        return f"Try again after {done.retry_at:%Y-%m-%d %H:%M:%S} UTC to carry on."
    return f"Try again{' in a few minutes' if done.is_rate_limited else ''} to carry on."
