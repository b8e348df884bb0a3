#!/usr/bin/env bash
# Usage: tools/check-macro-corpus.sh FOLDER
# Puts every .wgsl file under FOLDER through `wgsl!`, with typed wgpu bindings, in one generated
# crate that forbids unsafe code and denies warnings, clippy's included. Running the crate hands
# each shader's words to spirv-val, and creates each of its pipelines on lavapipe by both routes.
set -euo pipefail
corpus=$(realpath "${1:?give a folder of shaders}")
cd "$(dirname "$0")/.."
tools/setup.sh

crate=$(tools/scratch-crate.sh macro-corpus)

mapfile -t shaders < <(find "$corpus" -name '*.wgsl' | sort)
cargo run --quiet --package bindings-tests --bin corpus-program -- "${shaders[@]}" >"$crate/src/main.rs"
cd "$crate"
cargo add --quiet --offline --path ../../../tests/bindings
cargo clippy --quiet
cargo run --quiet
