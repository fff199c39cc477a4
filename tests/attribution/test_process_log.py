"""Copilot's process log, whose lines parallel agents interleave."""

import json

import pytest

from tests.attribution import engine_files as files
from tests.attribution.engine_files import Asked, labels
from tests.attribution.test_methods import NOBODY, PROCESS_LOG
from tests.builders import write

pytestmark = pytest.mark.requirement("request-id")
A, B, C = (Asked(n, name, 10 * n, 57, 4, 3) for n, name in enumerate("abc", 1))
OTHER_ENTRY = "2026-10-21T10:00:00.000Z [DEBUG] tool call finished"


def heading(asked):
    return files.logged_reply(asked).partition("\n")[0]


def body(asked, **usage):
    counts = {"completion_tokens": asked.output} | usage
    return "data:\n" + json.dumps({"id": f"reply-{asked.number}", "usage": counts}, indent=2)


def full_body(asked, **details):
    cache = {"cached_tokens": asked.read, "cache_creation_tokens": asked.write} | details
    return body(asked, prompt_tokens=asked.prompt, prompt_tokens_details=cache)


def callers(folder, log, run=(A, B, C), more=()):
    write(folder / PROCESS_LOG, log)
    found = labels(folder, run, [*files.started(run), *map(files.reply, run), *more])[1]
    return "".join("-" if each == NOBODY else each[-1] for each in found)


@pytest.mark.parametrize("between", [[], [OTHER_ENTRY], [OTHER_ENTRY, '{\n  "id": "reply-3"\n}']])
@pytest.mark.parametrize("order", [(A, B), (B, A)])
@pytest.mark.parametrize(("body_of", "expected"), [(body, "--c"), (full_body, "abc")])
def test_only_counts_set_apart_bodies_whose_headings_overlap(
    body_of, expected, order, between, tmp_path
):
    log = [heading(A), *between, heading(B), *map(body_of, order), heading(C), body_of(C)]
    assert callers(tmp_path, log) == expected


def test_an_overlap_lasts_until_every_heading_has_had_a_body(tmp_path):
    log = [heading(A), heading(B), body(A), heading(C), body(B), body(C)]
    assert callers(tmp_path, log) == "---"


def test_a_heading_with_no_body_costs_only_its_own_label(tmp_path):
    log = [heading(A), heading(B), full_body(B), heading(C), full_body(C)]
    assert callers(tmp_path, log) == "-bc"


def test_a_body_with_no_heading_is_not_used(tmp_path):
    assert callers(tmp_path, [body(A), heading(B), body(B), body(C)]) == "-b-"


@pytest.mark.parametrize(
    "wrong",
    [
        body(A, completion_tokens=58),
        body(A, prompt_tokens=A.prompt + 1),
        full_body(A, cached_tokens=5),
        full_body(A, cache_creation_tokens=5),
        body(A).replace('  "id": "reply-1"', '  "id": "reply-0",\n  "id": "reply-1"'),
        body(A).replace('"id"', '"other"'),
        body(A).replace('"usage"', '"other"'),
        body(A).removesuffix("\n}"),
        body(A).replace("\n}", f"\n{OTHER_ENTRY}\n}}"),
    ],
)
def test_a_reply_that_is_damaged_or_differs_in_any_count_is_not_used(wrong, tmp_path):
    assert callers(tmp_path, [heading(A), wrong, heading(B), body(B)]) == "-b-"


def test_two_bodies_whose_lines_are_mixed_are_not_used(tmp_path):
    mixed = full_body(B).replace("reply-2", "reply-1")
    rest = '  "id": "reply-2"\n}'
    log = [heading(A), heading(B), "data:\n{", mixed, rest, heading(C), body(C)]
    assert callers(tmp_path, log) == "--c"


def test_the_older_form_has_each_part_as_an_entry(tmp_path):
    entry = OTHER_ENTRY.removesuffix("tool call finished")
    log = [heading(A), body(A).replace("data:\n{", f"{entry}data:\n{entry}{{")]
    assert callers(tmp_path, log) == "a--"


def test_a_log_with_no_counts_serves_only_where_nothing_overlaps(tmp_path):
    a, b, c = (body(each).replace('"usage"', '"other"') for each in (A, B, C))
    assert callers(tmp_path, [heading(A), a, heading(B), heading(C), b, c]) == "a--"


def test_totals_withdraw_labels_that_a_log_has_swapped(tmp_path):
    log = [heading(A), body(B), heading(B), body(A), heading(C), body(C)]
    assert callers(tmp_path, log, more=[files.agent_metrics([A, B, C])]) == "--c"


def test_totals_settle_what_an_overlap_leaves_open(tmp_path):
    log = [heading(A), heading(B), body(A), body(B), heading(C), body(C)]
    assert callers(tmp_path, log, more=[files.agent_metrics([A, B, C])]) == "abc"
