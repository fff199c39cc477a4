"""Which run this is, from its aw_info.json and its session's `workflow.info`."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any

from aw_contract.artifacts import Source
from aw_contract.artifacts.lines import MAX_LINE_BYTES
from aw_contract.artifacts.sources import open_source
from aw_contract.attribution.figures import as_count, as_list, as_object, as_text
from aw_contract.errors import UnreadablePath
from aw_contract.findings import FindingLog


@dataclass
class RunInfo:
    run_id: str | None = None
    repository: str | None = None
    workflow: str | None = None
    aliases: dict[str, list[str]] = field(default_factory=dict)
    """The model patterns that each sub-agent's model stands for."""

    def fill(self, run_id: Any, repository: Any, workflow: Any) -> None:
        number = as_count(run_id)
        self.run_id = self.run_id or (as_text(run_id) if number is None else str(number))
        self.repository = self.repository or as_text(repository)
        self.workflow = self.workflow or as_text(workflow)


def read_info(source: Source | None, log: FindingLog) -> RunInfo:
    info = RunInfo()
    if source is None:
        return info
    try:
        with open_source(source) as stream:
            found = as_object(json.loads(stream.read(MAX_LINE_BYTES)))
    except (UnreadablePath, ValueError, RecursionError):
        message = "cannot be read as JSON, so the run's names and model aliases may be missing"
        log.add("file-readable", source.name, None, "", message)
        return info
    info.fill(found.get("run_id"), found.get("repository"), found.get("workflow_name"))
    for entry in map(as_object, as_list(found.get("sub_agent_models"))):
        if model := as_text(entry.get("model")):
            patterns = filter(as_text, as_list(entry.get("patterns")))
            info.aliases.setdefault(model, []).extend(patterns)
    return info
