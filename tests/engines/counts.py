"""Made-up token counts, which look like a cached conversation's and are the same on every run."""

import random
from typing import NamedTuple

# OpenAI caches a prompt in whole blocks.
_BLOCK = 128


class Counts(NamedTuple):
    """As the API reports them, which is also how AWF records them."""

    input_tokens: int
    output_tokens: int
    cache_read_tokens: int
    cache_write_tokens: int


def conversation(seed, path):
    """The counts of one agent's requests, in order.

    They are pseudo-random, so that different sets of requests have different sums.
    """
    draw = random.Random(seed).randrange
    return _anthropic(draw) if "/messages" in path else _openai(draw)


def _anthropic(draw):
    """Input leaves out the cache. Each request reads what those before it wrote."""
    cached = 0
    while True:
        written = draw(200, 2000)
        yield Counts(draw(3, 900), draw(10, 900), cached, written)
        cached += written


def _openai(draw):
    """Input includes the cache, which holds most of the last prompt. Writes are not reported."""
    prompt = 0
    while True:
        cached = prompt - prompt % _BLOCK
        prompt += draw(200, 2900)
        yield Counts(prompt, draw(10, 900), cached, 0)
