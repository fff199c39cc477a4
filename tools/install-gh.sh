#!/usr/bin/env bash
# Installs the GitHub CLI that tests/fetching runs, at its pinned version, into .gh/.
# Needs Linux and micromamba. Does not run it.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
target=$root/.gh

GH_VERSION=2.102.0

if ! command -v micromamba > /dev/null; then
    echo "install-gh: micromamba is not on PATH; it installs gh $GH_VERSION" >&2
    exit 2
fi

rm -rf "$target"
micromamba create --quiet --yes --prefix "$target" \
    --override-channels --channel conda-forge "gh=$GH_VERSION"

# Written last: the tests take it as proof of a whole install at this pin.
echo "$GH_VERSION" > "$target/installed"
echo "Installed gh in $target"
