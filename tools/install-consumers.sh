#!/usr/bin/env bash
# Installs the tools that tests/consumers runs, at their pinned versions, into .consumers/.
# Needs node and npm.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
pins=$root/tools/consumers/package.json
target=$root/.consumers

if ! node=$(command -v node); then
    echo "install-consumers: node is not on PATH" >&2
    exit 2
fi

rm -rf "$target"
mkdir "$target"
cp "$pins" "$target/"
npm install --prefix "$target" --ignore-scripts --no-package-lock --no-audit --no-fund --loglevel error
ln -s "$node" "$target/node_modules/.bin/node"

# Written last: the tests take it as proof of a whole install at these pins.
cp "$pins" "$target/installed"
echo "Installed the consumers' tools in $target"
