"""Reads requirements, examples and tables out of spec/.

A requirement is a level-three heading that holds only its id. An example is a fenced block whose
info string names its notation, such as `json header valid` or `json result`.
"""

import json
import re
from dataclasses import dataclass
from pathlib import Path

SPEC = Path(__file__).parents[1] / "spec"

_REQUIREMENT = re.compile(r"^### ([a-z0-9-]+)\n(.*?)(?=^#{1,3} |\Z)", re.MULTILINE | re.DOTALL)
_EXAMPLE = re.compile(r"^```\w+ (\S+) ?(valid|invalid|)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Example:
    requirement: str
    notation: str
    valid: bool
    text: str

    @property
    def value(self):
        return json.loads(self.text)

    @property
    def lines(self):
        return [json.loads(line) for line in self.text.splitlines()]

    @property
    def given(self):
        return self.value["given"]

    @property
    def gives(self):
        return self.value["gives"]

    def __str__(self):
        return f"{self.requirement}-{'valid' if self.valid else 'invalid'}"


@dataclass(frozen=True)
class Requirement:
    id: str
    file: str
    text: str

    @property
    def examples(self):
        return [
            Example(self.id, notation, verdict != "invalid", text)
            for notation, verdict, text in _EXAMPLE.findall(self.text)
        ]

    @property
    def table(self):
        """The body rows of the requirement's table, as lists of cells."""
        rows = [line for line in self.text.splitlines() if line.startswith("|")]
        return [[cell.strip() for cell in row.strip("|").split(" | ")] for row in rows[2:]]


def requirements():
    return [
        Requirement(id, path.name, text)
        for path in sorted(SPEC.glob("*.md"))
        for id, text in _REQUIREMENT.findall(path.read_text(encoding="utf-8"))
    ]


def requirement(id):
    return next(each for each in requirements() if each.id == id)


def examples(notation):
    return [each for rule in requirements() for each in rule.examples if each.notation == notation]


def results_giving(*keys):
    """The `result` examples that give these keys and no others."""
    return [each for each in examples("result") if each.gives.keys() == set(keys)]
