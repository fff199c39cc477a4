"""What the engines' converters share."""

import json


def event(type, data, **envelope):
    """An envelope field that is None is left out."""
    return {"type": type, **{k: v for k, v in envelope.items() if v is not None}, "data": data}


def renamed(source, names):
    """Those of the source's fields that `names` has as values, under its keys."""
    return {new: source[old] for new, old in names.items() if old in source}


def summed(usages, names):
    usages = list(usages)
    return {new: sum(usage[old] for usage in usages) for new, old in names.items()}


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]
