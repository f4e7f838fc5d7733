#!/usr/bin/env bash
# Rewrites both lock files from pyproject.toml. Needs uv; pass --upgrade to move the pins.
set -euo pipefail
cd "$(dirname "$0")/.."
lock() { uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate "$@"; }
lock --group build --output-file requirements/serve.txt "$@"
lock --group build --group dev --constraints requirements/serve.txt --output-file requirements/test.txt "$@"
