"""Reads JSON Lines. A bad line costs that line only."""

from __future__ import annotations

import codecs
import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import IO, Any

import orjson

from aw_contract.artifacts.finite_numbers import ONLY_FINITE, NotFinite
from aw_contract.artifacts.sources import MAX_UNPACKED_BYTES, TOO_LARGE, Source, open_source
from aw_contract.errors import UnreadablePath

MAX_LINE_BYTES = 32 << 20
MAX_DEPTH = 500
_CHUNK_BYTES = 1 << 16
_SHORT_LINE_BYTES = 2 * MAX_DEPTH
_LONGEST_FOR_ORJSON = 1 << 20
_DECODER = json.JSONDecoder(**ONLY_FINITE)


@dataclass(frozen=True, slots=True)
class BadLine:
    """A line that is no JSON object."""

    reason: str
    file_fault: str | None = None
    """What is wrong with a file that opens with such lines."""


Line = tuple[int, dict[str, Any] | BadLine]

_ONE_PER_LINE = "write one object per line, as `jq -c` does"
_NOT_TEXT = BadLine(
    "the line is not UTF-8 text",
    "is not UTF-8 text: it may be UTF-16, binary, or an archive without .gz or .zip in its name",
)
_OPENS_OBJECT = BadLine(
    "the line is not complete JSON; it may have been cut",
    f"is pretty-printed JSON, not JSON Lines: {_ONE_PER_LINE}",
)
_ARRAY = BadLine(
    "the line is an array, not a JSON object",
    "is a JSON array, not JSON Lines: write one object per line, as `jq -c '.[]'` does",
)
OPENS_ARRAY = BadLine(_OPENS_OBJECT.reason, _ARRAY.file_fault)
_SEVERAL_VALUES = BadLine("the line holds more than one JSON value; a line feed may be missing")
_NOT_JSON = BadLine("the line is not valid JSON; it may have been cut")
_NOT_OBJECT = BadLine("the line is not a JSON object")
_NOT_FINITE = BadLine("the line holds NaN, Infinity or a number too large for JSON readers")
_TOO_LONG = BadLine("the line is longer than the limit of 32 MiB")
_TOO_DEEP = BadLine(f"the line is nested deeper than the limit of {MAX_DEPTH} levels")
_NO_MEMORY = BadLine("there is not enough memory to read the line")


def read_batches(source: Source, first_number: int = 1) -> Iterator[list[Line]]:
    """The lines that are not blank, with their numbers, about 64 KiB at a time."""
    for chunk in read_chunks(source):
        if chunk.isspace():
            first_number += chunk.count(b"\n") + (not chunk.endswith(b"\n"))
            continue
        texts = io.BytesIO(chunk).readlines()
        if batch := _parse_all(texts, first_number):
            yield batch
        first_number += len(texts)


def opening_values(source: Source) -> Iterator[dict[str, Any] | BadLine]:
    """What the first of `read_batches` holds, parsed only as far as it is asked for."""
    for chunk in read_chunks(source):
        values = (each for each in map(parse_line, io.BytesIO(chunk)) if each is not None)
        if not chunk.isspace() and (first := next(values, None)) is not None:
            return chain([first], values)
    return iter(())


def objects_matching(source: Source, pattern: re.Pattern[bytes]) -> Iterator[dict[str, Any]]:
    """The objects on the lines that `pattern` is found in, as far as the file can be read."""
    with suppress(UnreadablePath):
        for chunk in read_chunks(source):
            end = 0
            while found := pattern.search(chunk, end):
                start = chunk.rfind(b"\n", 0, found.start()) + 1
                end = chunk.find(b"\n", found.end()) + 1 or len(chunk)
                if isinstance(value := parse_line(chunk[start:end]), dict):
                    yield value


def read_chunks(source: Source) -> Iterator[bytes]:
    """Whole lines. A line that is too long is cut, but still too long."""
    size = 0
    with open_source(source) as stream:
        while len(chunk := stream.read(_CHUNK_BYTES)) == _CHUNK_BYTES:
            chunk += stream.readline(MAX_LINE_BYTES + 1)
            size += len(chunk)
            if not chunk.endswith(b"\n"):
                size += _drop_rest_of_line(stream, source, size)
            _check_size(source, size)
            yield chunk
        if chunk:
            _check_size(source, size + len(chunk))
            yield chunk


def _parse_all(texts: list[bytes], first_number: int) -> list[Line]:
    # The usual chunk can break no limit, so it is parsed without a loop in Python.
    long_texts = [text for text in texts if len(text) > _SHORT_LINE_BYTES]
    if not any(len(text) > _LONGEST_FOR_ORJSON or _may_be_deep(text) for text in long_texts):
        with suppress(ValueError, MemoryError):
            values = list(map(orjson.loads, texts))
            if set(map(type, values)) == {dict}:
                return list(enumerate(values, first_number))
    parsed = enumerate(map(parse_line, texts), first_number)
    return [(number, value) for number, value in parsed if value is not None]


def parse_line(text: bytes) -> dict[str, Any] | BadLine | None:
    """The line's object, what is wrong with it, or None if it is blank."""
    if len(text) > MAX_LINE_BYTES:
        return _TOO_LONG
    if not (text := text.removeprefix(codecs.BOM_UTF8).strip()):
        return None
    try:
        value = _parse(text)
    except (UnicodeDecodeError, json.JSONDecodeError) as error:
        return _why_unparsed(text, error)
    except NotFinite:
        return _NOT_FINITE
    except RecursionError:
        return _TOO_DEEP
    except MemoryError:
        return _NO_MEMORY
    if not isinstance(value, dict):
        return _ARRAY if isinstance(value, list) else _NOT_OBJECT
    return _TOO_DEEP if _may_be_deep(text) and _is_too_deep(value) else value


def _may_be_deep(text: bytes) -> bool:
    return len(text) > _SHORT_LINE_BYTES and text.count(b"[") + text.count(b"{") > MAX_DEPTH


def _parse(text: bytes) -> Any:
    # orjson crashes the process when memory runs out, so it gets no long lines.
    if len(text) <= _LONGEST_FOR_ORJSON:
        try:
            return orjson.loads(text)
        except ValueError:
            pass
    # Only the standard parser reads a lone surrogate, which JavaScript writes for a cut emoji.
    return _DECODER.decode(text.decode())


def _why_unparsed(text: bytes, error: ValueError) -> BadLine:
    if not isinstance(error, json.JSONDecodeError) or b"\0" in text:
        return _NOT_TEXT
    if error.msg == "Extra data" and text.startswith(b"{"):
        return _SEVERAL_VALUES
    if text.startswith(b"[{"):
        return _ARRAY
    return {b"{": _OPENS_OBJECT, b"[": OPENS_ARRAY}.get(text, _NOT_JSON)


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    return bool(level)


def _drop_rest_of_line(stream: IO[bytes], source: Source, size: int) -> int:
    dropped = 0
    while rest := stream.readline(_CHUNK_BYTES):
        dropped += len(rest)
        _check_size(source, size + dropped)
        if rest.endswith(b"\n"):
            break
    return dropped


def _check_size(source: Source, size: int) -> None:
    if size > MAX_UNPACKED_BYTES and source.is_packed:
        raise UnreadablePath(source.name, TOO_LARGE)
