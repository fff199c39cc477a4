"""Lays a made-up run's artifacts out as each way of downloading them does."""

import json
import zipfile

from tools.made_up.artifacts import TOKEN_LOG, artifacts_of, downloaded, write_files
from tools.made_up.plans import plan_run


def write_zip(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def run_download(folder, artifacts):
    write_files(folder, downloaded(artifacts))


def merged_download(folder, artifacts):
    """`actions/download-artifact` with merge-multiple. Detection's logs overwrite the agent's."""
    for files in artifacts.values():
        write_files(folder, files)


def gh_aw_audit(folder, artifacts):
    kept = {name: artifacts[name] for name in ("usage", "detection") if name in artifacts}
    merged_download(folder, {name: each for name, each in artifacts.items() if name not in kept})
    run_download(folder, kept)
    run_download(folder / "baseline-99", artifacts_of(plan_run(99)))
    (folder / "run_summary.json").write_text(json.dumps({"job_details": []}))


def usage_only(folder, artifacts):
    run_download(folder, {"usage": artifacts["usage"]})


def usage_unpacked(folder, artifacts):
    write_files(folder, artifacts["usage"])


def without_usage(folder, artifacts):
    run_download(folder, {name: files for name, files in artifacts.items() if name != "usage"})


def browser_zips(folder, artifacts):
    for number, (name, files) in enumerate(artifacts.items()):
        write_zip(folder / f"{name}{['', ' (1)', '(2)'][number % 3]}.zip", files)


def older_names(folder, artifacts):
    agent = artifacts["agent"]
    firewall = {"logs/api-proxy-logs/token-usage.jsonl": agent[TOKEN_LOG]}
    renamed = {"aw-info": artifacts["info"], "agent-artifacts/tmp/gh-aw": agent}
    run_download(
        folder, renamed | {"firewall-audit-logs": firewall, "detection": artifacts["detection"]}
    )


def reusable_call(folder, artifacts, prefix="0a1b2c3d"):
    run_download(folder, {f"{prefix}-{name}": files for name, files in artifacts.items()})


def unknown_artifact(folder, artifacts):
    run_download(folder, artifacts | {"rescue": {TOKEN_LOG: artifacts["agent"][TOKEN_LOG]}})


def one_zip(folder, artifacts):
    write_zip(folder / "run.zip", downloaded(artifacts))


def zip_beside_its_folder(folder, artifacts):
    run_download(folder / "run", artifacts)
    write_zip(folder / "run.zip", {f"run/{k}": v for k, v in downloaded(artifacts).items()})


def two_downloads(folder, artifacts):
    run_download(folder / "monday", artifacts)
    usage_only(folder / "tuesday", artifacts)


LAYOUTS = [
    *(run_download, merged_download, gh_aw_audit, usage_only, usage_unpacked, without_usage),
    *(browser_zips, older_names, reusable_call, unknown_artifact),
    *(one_zip, zip_beside_its_folder, two_downloads),
]
