#!/usr/bin/env bash
# Installs the engines that tests/engines runs, at their pinned versions, into .engines/.
# Needs Linux, micromamba, and python with pip. Runs none of the engines.
set -euo pipefail

NODE_VERSION=24.16.0

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
pins=$root/tools/engines
target=$root/.engines

if ! command -v micromamba > /dev/null; then
    echo "install-engines: micromamba is not on PATH; it installs Node $NODE_VERSION for Pi" >&2
    exit 2
fi

rm -rf "$target"
mkdir -p "$target/npm"

micromamba create --quiet --yes --prefix "$target/node" \
    --override-channels --channel conda-forge "nodejs=$NODE_VERSION"

cp "$pins/package.json" "$target/npm/"
PATH=$target/node/bin:$PATH npm install --prefix "$target/npm" \
    --ignore-scripts --no-package-lock --no-audit --no-fund --loglevel error

# Only the binaries in these wheels are used, so their Python dependencies are left out.
python3 -m pip install --quiet --disable-pip-version-check --no-deps --no-compile \
    --target "$target/python" --requirement "$pins/requirements.txt"

mkdir "$target/bin"
ln -s ../node/bin/node ../npm/node_modules/.bin/pi \
    ../python/claude_agent_sdk/_bundled/claude ../python/codex_cli_bin/bin/codex "$target/bin/"
# The binary itself, not npm's launcher: the Copilot SDK needs it too.
ln -sr "$target"/npm/node_modules/@github/copilot-linux-*/copilot "$target/bin/"

# Written last: the tests take it as proof of a whole install at these pins.
cat "$pins/package.json" "$pins/requirements.txt" > "$target/installed"
echo "Installed the engines in $target"
