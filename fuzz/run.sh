#!/usr/bin/env bash
# Usage: fuzz/run.sh parser|compiler|linker|glsl SECONDS [LIBFUZZER OPTIONS...]
# Fuzzes one target, seeded with the project's own shaders. Needs `cargo install --locked cargo-fuzz`.
set -euo pipefail
cd "$(dirname "$0")/.."
target=${1:?name a target} seconds=${2:?give a time in seconds}
tools/setup.sh

corpus=fuzz/target/corpus/$target
mkdir -p "$corpus"
seeds=('*.wgsl' '*.wesl' '*.project')
[[ $target == glsl ]] && seeds=('*.vert' '*.frag' '*.comp' 'tests/glsl/tests/errors.txt')
git ls-files -z "${seeds[@]}" | while IFS= read -r -d '' path; do
    # A language test holds many shaders, each after a line that starts with `// ---`.
    awk -v stem="$corpus/${path//\//-}" '/^\/\/ ---/ { close(stem n); n++ } !/^\/\// { print >(stem n) }' "$path"
done
# Every word of our tests, so that the fuzzer need not guess the names of builtins.
git grep -ohIE '\b[a-z][A-Za-z0-9_]{1,40}\b' -- "${seeds[@]}" | sort -u | sed 's/.*/"&"/' >fuzz/target/words.dict

# The compiler has no unsafe code for a sanitizer to watch, and without one stable Rust will do.
cargo fuzz run --sanitizer none --debug-assertions "$target" "$corpus" -- \
    -dict=fuzz/target/words.dict -max_len=2048 -timeout=30 -max_total_time="$seconds" "${@:3}"
