"""Made-up artifacts, as GitHub would hold them."""

import base64
import hashlib
import io
import zipfile
from dataclasses import dataclass, field

from tools.made_up.artifacts import artifacts_of
from tools.made_up.logs import iso

_UPLOADED_AFTER_MS = 5 * 60_000


@dataclass(frozen=True)
class Artifact:
    id: int
    name: str = "usage"
    run_id: int = 1
    created_at: str = "2026-11-03T09:05:00Z"
    files: dict = field(default_factory=lambda: {"note.txt": "Made up.\n"})
    expired: bool = False
    row: dict = field(default_factory=dict)
    """Fields that replace those of its row in the listing."""
    api: dict | None = None
    """What the API answers in place of the redirect."""
    blob: dict | None = None
    """What the host of the zips answers in place of the zip."""
    served: bytes | None = None
    """The bytes that are downloaded, if they are not those of the zip."""

    @property
    def zip(self):
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for path, text in self.files.items():
                archive.writestr(zipfile.ZipInfo(path), text, zipfile.ZIP_DEFLATED)
        return content.getvalue()

    @property
    def digest(self):
        return f"sha256:{hashlib.sha256(self.zip).hexdigest()}"

    def for_mock(self):
        row = {
            "id": self.id,
            "name": self.name,
            "size_in_bytes": len(self.zip),
            "expired": self.expired,
            "digest": self.digest,
            "created_at": self.created_at,
            "workflow_run": {"id": self.run_id, "head_branch": "main"},
        }
        content = base64.b64encode(self.served or self.zip).decode()
        return {"row": row | self.row, "zip": content, "api": self.api, "blob": self.blob}


def uploaded(plan, *names, prefix="", **changes):
    """The named artifacts of a made-up run, or all of them. Each has the same id every time."""
    first_id = plan.run_id * 1000 + plan.attempt * 100 + (50 if prefix else 0)
    created_at = iso(plan.started_ms + _UPLOADED_AFTER_MS).replace(".000", "")
    return [
        Artifact(number, prefix + name, plan.run_id, created_at, files, **changes)
        for number, (name, files) in enumerate(artifacts_of(plan).items(), first_id)
        if name in names or not names
    ]
