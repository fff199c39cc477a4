"""Files on disk or in a git revision, behind one interface. Paths are absolute."""

from __future__ import annotations

import os
import subprocess
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from aw_contract.compatibility.errors import UnreadableRevision
from aw_contract.errors import UnreadablePath

MAX_BYTES = 16 * 2**20
_FETCH = "; fetch it, and name a remote's branch as origin/BRANCH"
_UNRELATED = "; the two share no history, so leave out the dots to compare with the revision itself"
_DEEPEN = (
    "; this clone is shallow, so fetch the branch with `git fetch --unshallow`, or give "
    "actions/checkout `fetch-depth: 0`, and name it as origin/BRANCH"
)


class Disk:
    """The file system."""

    def read(self, path: Path) -> bytes:
        try:
            with path.open("rb") as file:
                return file.read(MAX_BYTES + 1)
        except OSError as error:
            raise UnreadablePath(self.label(path), error.strerror or "cannot be read") from None

    def is_file(self, path: Path) -> bool:
        return os.path.isfile(path)  # Path.is_file raises on a forbidden folder.

    def json_files(self, folder: Path) -> list[Path]:
        def refuse(error: OSError) -> None:
            raise UnreadablePath(self.label(Path(error.filename)), str(error.strerror))

        found = []
        for parent, folders, files in os.walk(folder, onerror=refuse):
            folders[:] = [name for name in folders if not name.startswith(".")]
            found += [Path(parent, name) for name in files if name.endswith(".json")]
        return sorted(found)

    def label(self, path: Path) -> str:
        return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


@dataclass(frozen=True)
class Revision:
    """A commit of the repository that holds the current folder. `ROOT` is its top."""

    ROOT = Path(Path(__file__).anchor)

    name: str
    blobs: dict[Path, str]

    @classmethod
    def named(cls, name: str) -> Revision:
        """`A...B` is the merge base of the two, and an end that is left out is HEAD."""
        shallow = _git(name, "not inside a git repository", "rev-parse", "--is-shallow-repository")
        hint = _DEEPEN if shallow.strip() == b"true" else ""
        unknown = f"this repository has no such revision{hint or _FETCH}"
        verify = partial(_git, name, unknown, "rev-parse", "--verify", "--end-of-options")
        if "..." in name:
            ends = (verify(f"{end or 'HEAD'}^{{commit}}") for end in name.split("...", 1))
            problem = f"there is no merge base{hint or _UNRELATED}"
            tree = _git(name, problem, "merge-base", *(end.decode().strip() for end in ends))
        else:
            tree = verify(f"{name}^{{tree}}")
        listing = _git(name, unknown, "ls-tree", "-rz", "--full-tree", tree.decode().strip())
        entries = (os.fsdecode(entry).split("\t", 1) for entry in listing.split(b"\0") if entry)
        return cls(name, {cls.ROOT / path: about.split()[2] for about, path in entries})

    def read(self, path: Path) -> bytes:
        if path not in self.blobs:
            raise UnreadablePath(self.label(path), "no such file in that revision")
        problem = f"{path.name} is not in this clone"
        return _git(self.name, problem, "cat-file", "blob", self.blobs[path])

    def is_file(self, path: Path) -> bool:
        return path in self.blobs

    def json_files(self, folder: Path) -> list[Path]:
        return sorted(
            path
            for path in self.blobs
            if path.suffix == ".json"
            and path.is_relative_to(folder)
            and not any(part.startswith(".") for part in path.relative_to(folder).parent.parts)
        )

    def label(self, path: Path) -> str:
        return f"git:{self.name}:{path.relative_to(self.ROOT).as_posix()}"


Tree = Disk | Revision


def _git(revision: str, problem: str, *arguments: str) -> bytes:
    # A partial clone would fetch what it lacks.
    offline = os.environ | {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
    try:
        return subprocess.run(
            ["git", *arguments], capture_output=True, check=True, env=offline
        ).stdout
    except OSError:
        raise UnreadableRevision(f"git:{revision}", "git is not installed") from None
    except subprocess.CalledProcessError:
        raise UnreadableRevision(f"git:{revision}", problem) from None
