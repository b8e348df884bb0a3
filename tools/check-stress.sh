#!/usr/bin/env bash
# Usage: tools/check-stress.sh SCRIPT [--or-limit]
# Each deep, long or explosive shader that the Python script writes must end in valid SPIR-V: unoptimised
# on a 2 MB stack, and then inside a real macro call, under caps. With --or-limit, those that are not in
# `must_compile` may end in an error that names a limit instead.
set -euo pipefail
shopt -s nullglob
generator=$(realpath "${1:?give the script that writes the inputs}")
cd "$(dirname "$0")/.."
tools/setup.sh

max_kilobytes=4000000
max_seconds_per_call=60
# The specification's minimum limits, and the sizes that we promise beyond them.
must_compile=" blocks-126 nested_if-126 templates-15 struct_nesting-15 const_array-2047 switch_cases-1023
    struct_members-1023 parameters-255 else_if-1000 sum_terms-10000 statements-50000 big_shader-5000000 "
# spirv-val is quadratic in these, and takes many minutes. It sees their families at a tenth of the size.
too_slow_to_validate=(call_chain-100000 else_if-100000)

crate=$(tools/scratch-crate.sh stress)
rm -rf "$crate/inputs" "$crate/unvalidated"
mkdir "$crate/unvalidated"
python3 "$generator" "$crate/inputs"
if [[ ${2:-} == --or-limit ]]; then
    for path in "$crate"/inputs/*.wgsl; do
        [[ $must_compile =~ [[:space:]]$(basename "$path" .wgsl)[[:space:]] ]] || sed -i '1i // expect: accept or limit' "$path"
    done
fi

for name in "${too_slow_to_validate[@]}"; do
    [[ -f $crate/inputs/$name.wgsl ]] || continue
    mv "$crate/inputs/$name.wgsl" "$crate/unvalidated"
    echo "NOT VALIDATED: $name, which only goes through the macro"
done

cargo build --quiet --package conformance
(ulimit -d $max_kilobytes && timeout 600 "${CARGO_TARGET_DIR:-target}/debug/conformance" --spirv "$crate/inputs")

cd "$crate"
echo 'fn main() {}' >src/main.rs
cargo check --quiet
passed=0 failed=0
for path in {inputs,unvalidated}/*.wgsl; do
    echo "shader_macro::wgsl! { pub mod shader = \"$path\"; } fn main() {}" >src/main.rs
    if (ulimit -d $max_kilobytes && RUSTC_WRAPPER='' timeout $max_seconds_per_call cargo check --quiet 2>log) ||
        { grep -q '^// expect' "$path" && grep -q '^error.*limit\|note: .*limit' log &&
            ! grep -q 'internal error\|signal: \|recursion limit' log; }; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "$path: $(head -c 600 log)"
    fi
done
echo "macro: $passed passed, $failed failed"
((failed == 0))
