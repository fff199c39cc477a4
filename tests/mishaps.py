"""What happens to a run's files on their way to a user. Each function changes a dict of them."""

import gzip
import io
import tarfile
import zipfile

from tools.made_up.artifacts import TOKEN_LOG, artifacts_of
from tools.made_up.plans import plan_run

LOG_NAMES = ("token-usage.jsonl", "token_usage.jsonl")
HOLD_REQUESTS = (*LOG_NAMES, "aw_session.jsonl")
EARLIER_LOG = artifacts_of(plan_run(99))["agent"][TOKEN_LOG].encode()


def pick(rng, files, endings=("",)):
    """A file with something in it, or None."""
    paths = sorted(path for path, data in files.items() if data and path.endswith(endings))
    return rng.choice(paths) if paths else None


def zipped(files, separator="/"):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in files.items():
            archive.writestr(path.replace("/", separator), data)
    return packed.getvalue()


def take_folder(rng, files):
    """Removes one folder at the top, and gives its name and its files."""
    folder = rng.choice(sorted({path.partition("/")[0] for path in files if "/" in path}) or [""])
    inside = [path for path in files if path.startswith(f"{folder}/")]
    return folder, {path.removeprefix(f"{folder}/"): files.pop(path) for path in inside}


def repeat_a_file(rng, files):
    if path := pick(rng, files, HOLD_REQUESTS):
        folder = rng.choice(["", "more/", path.removesuffix(path.rpartition("/")[2])])
        files[f"{folder}copy-{rng.randrange(99)}.jsonl"] = files[path]


def repeat_a_line(rng, files):
    if path := pick(rng, files, LOG_NAMES):
        files[path] += rng.choice(files[path].splitlines(keepends=True))


def rename_a_file(rng, files):
    if path := pick(rng, files, HOLD_REQUESTS):
        name = rng.choice(["a.jsonl", "z.ndjson", "saved.txt", "token-usage (1).jsonl"])
        files[f"{path.removesuffix(path.rpartition('/')[2])}{len(files)}{name}"] = files[path]
        del files[path]
        files[f"note-{len(files)}.md"] = b""


def save_on_windows(rng, files):
    if path := pick(rng, files, (".json", ".jsonl")):
        text = files[path].decode("utf-8-sig", "ignore").replace("\n", "\r\n")
        files[path] = text.encode("utf-8-sig")


def compress_a_file(rng, files):
    if path := pick(rng, files, (".jsonl",)):
        files[f"{path}.gz"] = gzip.compress(files.pop(path))


def zip_a_folder(rng, files):
    folder, inside = take_folder(rng, files)
    if inside:
        files[f"{folder}.zip"] = zipped(inside, rng.choice("/\\"))


def add_other_runs_data(rng, files):
    files[f"{rng.choice(['baseline-99', 'cache-memory', 'repo-memory'])}/{TOKEN_LOG}"] = EARLIER_LOG
    files["._aw_session.jsonl"] = b"\0\5\26\7"


def drop_a_file(rng, files):
    files.pop(pick(rng, files), None)


def drop_a_kind_of_file(rng, files):
    name = (pick(rng, files) or "").rpartition("/")[2]
    for path in [each for each in files if each.rpartition("/")[2] == name]:
        del files[path]


def drop_a_folder(rng, files):
    take_folder(rng, files)


def cut_a_file(rng, files):
    if path := pick(rng, files, (".json", ".jsonl")):
        kept = files[path][: rng.randrange(len(files[path]))]
        files[path] = rng.choice([kept, kept[: kept.rfind(b"\n") + 1], b""])


def tar_a_folder(rng, files):
    folder, inside = take_folder(rng, files)
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:xz") as archive:
        for path, data in inside.items():
            member = tarfile.TarInfo(path)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    if inside:
        files[f"{folder}.tar.xz"] = packed.getvalue()


HARMLESS = (repeat_a_file, repeat_a_line, rename_a_file, save_on_windows)
REPACKING = (compress_a_file, zip_a_folder)
HARMFUL = (drop_a_file, drop_a_kind_of_file, drop_a_folder, cut_a_file)
