"""Keeps text from artifacts inert in a terminal, a CI log and Markdown."""

from __future__ import annotations

import re

_MARKDOWN_PUNCTUATION = re.compile(r"[\\`*_\[\]<>|~&#!$@:]|(?<=www)\.")
# CSV can go to a terminal too. These control it, end a line or reverse one, or cannot be encoded.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """`text` on one line, with control and invisible characters spelt as escapes."""
    if not text.isprintable():
        text = "".join(char if char.isprintable() else _spelt(char) for char in text)
    return _without_commands(text)


def _spelt(character: str) -> str:
    return ascii(character)[1:-1]


def _without_commands(text: str) -> str:
    # The Actions runner obeys `##[command]` anywhere in a line, and `::command` at its start.
    text = text.replace("##[", "##\\[")
    return f"\\{text}" if text.lstrip().startswith("::") else text


def markdown_code(text: str) -> str:
    """`text` as a code span that is also safe in a table cell."""
    # A backslash before a pipe would undo the pipe's own escape.
    text = plain(text).replace("\\|", "\\x5c|").replace("|", "\\|") or " "
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if len(fence) > 1 else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def markdown_prose(text: str) -> str:
    """`text` as a sentence in which nothing is markup."""
    return _MARKDOWN_PUNCTUATION.sub(r"\\\g<0>", plain(text))


def spreadsheet_cell(text: str) -> str:
    """`text` as a CSV cell that a spreadsheet shows as it is, and does not compute."""
    text = _without_commands(_CONTROL.sub(lambda found: _spelt(found[0]), text))
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def mermaid_label(text: str) -> str:
    """`text` for use between a Mermaid chart's quotes, with entities for anything unusual."""
    return re.sub(r"[^A-Za-z0-9 _./-]", lambda found: f"#{ord(found[0])};", plain(text))


def workflow_command(name: str, message: str, **properties: object) -> str:
    """A GitHub Actions command such as `::error file=a::message`, whatever the texts hold."""
    listed = ",".join(
        f"{key}={_command_data(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
        if value is not None
    )
    return f"::{name} {listed}::{_command_data(message)}"


def _command_data(text: str) -> str:
    return plain(text).replace("%", "%25")
