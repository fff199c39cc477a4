"""The action's job summary, which gives up details so that GitHub keeps its verdicts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from aw_contract.cli.render import drift, spend_markdown
from aw_contract.cli.render.escaping import markdown_code, markdown_prose
from aw_contract.cli.render.findings import markdown_findings
from aw_contract.contract.findings import Finding
from aw_contract.drifting import DriftReport
from aw_contract.sentences import counted, listed
from aw_contract.spend.parts import Gate
from aw_contract.spend.values import Audit, Logs

# GitHub drops the whole of a step's summary if it is larger than 1 MiB.
MOST_BYTES = 2**20 - 1
_BYTES_FOR_A_NOTE = 300
_LONGEST_NAME = 200
_LONGEST_MESSAGE = 2000
_IN_THE_REPORT = "The JSON file in the action's `report` output has everything."
_GATE_STATUSES = ("failed", "unsettled", "passed")

Block = Sequence[str]
"""A paragraph, a heading, a list, a table or a chart."""


@dataclass(frozen=True)
class Section:
    """One part of the summary, in Markdown."""

    heading: str
    verdict: str
    """It is short, and always shown."""
    details: Sequence[str] = ()
    where_to_find_all: str = ""


def gates_section(gates: Sequence[Gate]) -> Section:
    counts = Counter[str](gate.status for gate in gates)
    verdict = ", ".join(f"{counts[each]:,} {each}" for each in _GATE_STATUSES if counts[each])
    details = [
        f"- {markdown_code(shortened(gate.gate, _LONGEST_NAME))} **{gate.status}**:"
        f" {markdown_prose(shortened(gate.message))}"
        for gate in sorted(gates, key=lambda gate: _GATE_STATUSES.index(gate.status))
    ]
    if any(
        len(each.gate) > _LONGEST_NAME or len(each.message) > _LONGEST_MESSAGE for each in gates
    ):
        details += ["", f"Long names and messages are shortened. {_IN_THE_REPORT}"]
    return Section("Gates", f"**{verdict}.**", details, _IN_THE_REPORT)


def spend_section(report: Audit | Logs) -> Section:
    if isinstance(report, Audit):
        # The sentence with the total holds these.
        report = replace(
            report,
            run=shortened(report.run, _LONGEST_NAME),
            workflow=report.workflow and shortened(report.workflow, _LONGEST_NAME),
            repository=report.repository and shortened(report.repository, _LONGEST_NAME),
        )
    elif not report.runs:
        reasons = (each for phase in report.phases.values() for each in phase.reasons)
        return Section("Spend", sentence(f"The cost is unknown: {'; '.join(reasons)}"))
    total, *details = spend_markdown.render(replace(report, gates=()))
    return Section("Spend", total, details, _IN_THE_REPORT)


def validation_section(is_valid: bool | None, problems: Sequence[Finding]) -> Section:
    verdict = {
        True: "The artifacts are valid.",
        False: "**Validation failed.**",
        None: "There was nothing to validate, since a history keeps none of a run's lines.",
    }[is_valid]
    details = list(markdown_findings(problems))
    return Section("Validation", verdict, details, "`aw-contract validate` lists everything.")


def drift_section(report: DriftReport | None) -> Section:
    if report is None:
        return Section("Drift", "There were no lines in which to look for drift.")
    _heading, _blank, verdict, *details = drift.markdown_lines(report)
    return Section("Drift", verdict, details, "`aw-contract drift` lists everything.")


def sentence(text: str) -> str:
    """Any text as a verdict."""
    return markdown_prose(shortened(text)).removesuffix(".") + "."


def shortened(text: str, most: int = _LONGEST_MESSAGE) -> str:
    """A message ends with its advice, so a long one loses its middle."""
    half = most // 2 - 3
    return text if len(text) <= most else f"{text[:half]} ... {text[-half:]}"


def render(sections: Sequence[Section], room: int) -> list[str]:
    """The lines, in at most `room` bytes. There are none if even the verdicts do not fit."""
    openings = [["", f"### {each.heading}", "", each.verdict] for each in sections]
    room -= sum(map(_size, openings))
    if room < 0:
        return []
    blocks = [_blocks_of(each.details) for each in sections]
    sizes = [_size(["", *block]) for own in blocks for block in own]
    if sum(sizes) > room:
        room -= _BYTES_FOR_A_NOTE * len(sections)
    share = _fair_share(sizes, room)
    lines: list[str] = []
    for section, opening, whole in zip(sections, openings, blocks, strict=True):
        kept = [_within(block, share) for block in whole]
        note = _note_on(whole, kept, section.where_to_find_all) if room >= 0 else []
        lines += [*opening, *(line for block in (note, *kept) if block for line in ("", *block))]
    return lines


def _size(lines: Iterable[str]) -> int:
    return sum(len(line.encode()) + 1 for line in lines)


def _blocks_of(lines: Iterable[str]) -> list[Block]:
    return [list(block) for is_text, block in groupby(lines, bool) if is_text]


def _fair_share(sizes: Sequence[int], room: int) -> int:
    """The most that any block may take. Small ones stay whole, and large ones share the rest."""
    for done, size in enumerate(sorted(sizes)):
        if size > (share := room // (len(sizes) - done)):
            return share
        room -= size
    return max(sizes, default=0)


def _within(block: Block, room: int) -> Block:
    """A list or a table loses whole lines. Anything else is all there, or not at all."""
    if _size(["", *block]) <= room:
        return block
    if not block[0].startswith(("|", "- ")):
        return []
    head = block[:2] if block[0].startswith("|") else []
    rows = list(_those_that_fit(block[len(head) :], room - _size(["", *head])))
    return [*head, *rows] if rows else []


def _those_that_fit(lines: Iterable[str], room: int) -> Iterator[str]:
    for line in lines:
        if (size := _size([line])) <= room:
            room -= size
            yield line


def _note_on(whole: Iterable[Block], kept: Iterable[Block], where_to_find_all: str) -> Block:
    if lost := _parts_of(whole) - _parts_of(kept):
        parts = listed([counted(count, noun) for noun, count in lost.items()])
        return [f"> Left out, to fit GitHub's limit on a summary: {parts}. {where_to_find_all}"]
    return []


def _parts_of(blocks: Iterable[Block]) -> Counter[str]:
    parts: Counter[str] = Counter()
    for block in filter(None, blocks):
        if block[0].startswith("|"):
            parts["table row"] += len(block) - 2
        elif block[0].startswith("- "):
            parts["list item"] += len(block)
        else:
            parts["chart" if block[0].startswith("```") else "paragraph"] += 1
    return parts
