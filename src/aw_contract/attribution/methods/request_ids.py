"""Labels requests by Copilot's process log, which holds the proxy's id beside each reply's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from aw_contract.attribution.methods.claims import Claim, Outcome, caller_of
from aw_contract.caller import NOBODY, Caller
from aw_contract.evidence.engines.copilot import Reply, replies_in_process_logs
from aw_contract.evidence.engines.evidence import EngineEvidence
from aw_contract.evidence.engines.files import read_event_files
from aw_contract.requests.recorded import RecordedRun
from aw_contract.requests.request import Request


def by_process_log(run: RecordedRun, requests: Sequence[Request]) -> Iterator[Outcome]:
    replies: defaultdict[str | None, set[Reply]] = defaultdict(set)
    for reply in replies_in_process_logs(run.run):
        replies[reply.request_id].add(reply)
    if not replies:
        return
    records: defaultdict[str | None, list[Request]] = defaultdict(list)
    for request in requests:
        records[request.id].append(request)
    # Copilot's own event file may have what the session has lost.
    own_events = read_event_files(run.run) if run.engine.is_from_session else None
    witnesses = [run.engine, *filter(None, [own_events])]
    # In a log that gives counts, a reply without them is damaged.
    has_counts = any(e.output_tokens is not None for found in replies.values() for e in found)
    for request_id, found in replies.items():
        # A client can choose the id, and then several requests may share one.
        if len(found) == len(records[request_id]) == 1:
            (reply,), (request,) = found, records[request_id]
            is_same = reply.output_tokens == request.counts.output_tokens or not has_counts
            if is_same and (caller := _caller(reply.id, witnesses)):
                yield Claim(request, caller, "request-id")


def _caller(reply_id: str, witnesses: list[EngineEvidence]) -> Caller | None:
    named = {caller_of(each.trusted(each.replies.get(reply_id), reply_id)) for each in witnesses}
    named.discard(None)
    if len(named) > 1 or any(reply_id in each.disputed_replies for each in witnesses):
        return NOBODY
    return next(iter(named), None)
