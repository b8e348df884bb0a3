#!/usr/bin/env bash
# Runs all of the project's own tests, after fetching the tools that they need.
# Arguments go to `cargo test`.
set -euo pipefail
cd "$(dirname "$0")/.."

tools/setup.sh
cargo test --workspace --all-features "$@"
cargo rustc -p consumer-tests --lib --profile check -- --cfg standalone
