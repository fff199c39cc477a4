"""Labels requests by the messages in Claude Code's stream and transcripts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from aw_contract.attribution.methods.claims import Outcome
from aw_contract.attribution.methods.counts import Convention, claims_by_counts
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import Request

# A message's output count is often the one from its first moment.
CLAUDE = Convention(input_includes_cache=False, has_final_output=False)


def by_messages(run: RecordedRun, requests: Sequence[Request]) -> Iterator[Outcome]:
    if len(run.engine.claude_messages):
        yield from claims_by_counts(run.engine.claude_messages, requests, CLAUDE)
