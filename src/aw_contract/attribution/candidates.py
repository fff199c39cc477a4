"""The callers that each request may still have."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from aw_contract.caller import MAIN, NOBODY, Caller
from aw_contract.evidence.engines.facts import UNNAMED_SUBAGENT
from aw_contract.requests.labels import DISPUTED, UNLABELLED, EvidenceName, Label, label_for
from aw_contract.requests.request import Request

Callers = frozenset[Caller]


class Candidates:
    """They can only be removed. NOBODY is among them for a caller that nobody saw."""

    def __init__(self, requests: Sequence[Request], reported: Iterable[Caller]) -> None:
        self.requests = requests
        self.obstacles: dict[Request, str] = {}
        """The first reason why some evidence could not settle a request."""
        labels = {each.label for each in requests}
        seen = {*reported, *(each.caller for each in labels)}
        self._everyone = frozenset({MAIN, NOBODY, *seen} - {UNNAMED_SUBAGENT})
        self._all_but_main = self._everyone - {MAIN}
        at_first = {label: self._allowed_by(label) for label in labels}
        self._left = {each: at_first[each.label] for each in requests}
        self._evidence: dict[Request, EvidenceName] = {}

    def _allowed_by(self, label: Label) -> Callers:
        if label.evidence:
            return frozenset({label.caller})
        if label == DISPUTED:
            return frozenset()
        return self._everyone if label == UNLABELLED else self._all_but_main

    def who_may_be(self, caller: Caller) -> Callers:
        """What a fact's caller stands for. An agent with no name there may have one elsewhere."""
        if caller == NOBODY:
            return self._everyone
        return self._all_but_main if caller == UNNAMED_SUBAGENT else frozenset({caller})

    def of(self, request: Request) -> Callers:
        return self._left[request]

    def caller(self, request: Request) -> Caller | None:
        """The one that is left, if so."""
        left = self._left[request]
        return next(iter(left)) if len(left) == 1 and NOBODY not in left else None

    def is_open(self, request: Request) -> bool:
        return len(left := self._left[request]) > 1 or NOBODY in left

    def by_model_and_callers(self) -> dict[tuple[str | None, Callers], list[Request]]:
        alike: defaultdict[tuple[str | None, Callers], list[Request]] = defaultdict(list)
        for request, left in self._left.items():
            alike[request.model, left].append(request)
        return alike

    def keep_only(
        self, requests: Iterable[Request], callers: Iterable[Caller], evidence: EvidenceName
    ) -> None:
        """Remove the other candidates, except from a request whose record names its caller."""
        allowed = frozenset[Caller]().union(*map(self.who_may_be, callers))
        for request in requests:
            if not request.label.evidence and not self._left[request] <= allowed:
                self._left[request] &= allowed
                self._evidence[request] = evidence

    def note_obstacle(self, requests: Iterable[Request], reason: str) -> None:
        for request in requests:
            self.obstacles.setdefault(request, reason)

    def label(self, request: Request) -> Label:
        if request.label.evidence or self.is_open(request):
            return request.label
        caller = self.caller(request)
        return label_for(caller, self._evidence[request]) if caller else DISPUTED
