"""Copilot's process log. A reply there is a heading with the proxy's id, and then a body of JSON.

Parallel agents write to one log, so several headings can come before their bodies, in any order.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from aw_contract.artifacts import Source
from aw_contract.artifacts.lines import read_chunks
from aw_contract.errors import UnreadablePath
from aw_contract.evidence.engines.facts import Usage

# Text in a reply is escaped, so it cannot start a line that looks like one of these.
_LINE = re.compile(
    rb"""\n(?:
        (?:\xef\xbb\xbf)?[0-9]{4}-[0-9T:.Z+-]+\ (?:\[[^\]\n]*\]\ )*(?P<entry>[^\r\n]{0,200})
      | (?P<mark>data:(?:\ \{)?|\{|\})
      | \ \ "id":\ "(?P<id>[!\#-~]+)"
      | \ \ "(?P<section>\w+)":
      | \ {4,6}"(?P<name>\w+_tokens)":\ (?P<count>[0-9]{1,16})\b
    )""",
    re.VERBOSE,
)
_HEADING = re.compile(rb"response \(Request-ID ([\w.-]+)\):\s*")


class Reply(NamedTuple):
    """A body in the log."""

    request_ids: frozenset[str]
    """Those of the headings that it may belong to."""
    id: str
    """The provider's, which Copilot's events call `apiCallId`."""
    usage: Usage


@dataclass
class _Body:
    ids: list[str] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    is_closed: bool = False


@dataclass
class _Overlap:
    """Headings and bodies, up to the point where every heading has had a body."""

    request_ids: list[str] = field(default_factory=list)
    bodies: list[_Body] = field(default_factory=list)

    @property
    def is_waiting(self) -> bool:
        return len(self.bodies) < len(self.request_ids)


def replies_in(log: Source) -> Iterator[Reply]:
    for overlap in _overlaps(log):
        request_ids = frozenset(overlap.request_ids)
        # The rest of a body that was interrupted may be inside another, as a second id shows too.
        for body in overlap.bodies if all(each.is_closed for each in overlap.bodies) else ():
            if len(body.ids) == 1:
                yield Reply(request_ids, body.ids[0], _usage(body.counts))


def _overlaps(log: Source) -> list[_Overlap]:
    overlaps, announced, section = [_Overlap()], 0, b""
    body: _Body | None = None
    for line in _lines(log):
        text = line["mark"] or line["entry"]
        if text is None:
            section = line["section"] or section
            if body and line["id"]:
                body.ids.append(line["id"].decode())
            elif body and line["name"] and section == b"usage":
                body.counts.setdefault(line["name"].decode(), int(line["count"]))
            continue
        if body:
            body.is_closed, body = text == b"}", None
        if heading := _HEADING.fullmatch(text):
            overlaps += [] if overlaps[-1].is_waiting else [_Overlap()]
            overlaps[-1].request_ids.append(heading[1].decode())
        # The log has other blocks of JSON too, which no `data:` announces.
        announced += text in (b"data:", b"data: {")
        if announced and text in (b"{", b"data: {"):
            announced -= 1
            if overlaps[-1].is_waiting:
                overlaps[-1].bodies.append(body := _Body())
    return overlaps


def _lines(log: Source) -> Iterator[re.Match[bytes]]:
    with suppress(UnreadablePath):
        for chunk in read_chunks(log):
            yield from _LINE.finditer(b"\n" + chunk)


def _usage(counts: dict[str, int]) -> Usage:
    """In the spelling of the chat API, which Copilot gives to every reply."""
    return Usage(
        requests=1,
        prompt_tokens=counts.get("prompt_tokens"),
        output_tokens=counts.get("completion_tokens"),
        cache_read_tokens=counts.get("cached_tokens"),
        cache_write_tokens=counts.get("cache_creation_tokens"),
    )
