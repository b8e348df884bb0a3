#!/usr/bin/env bash
# Prints the table of docs/performance.md. Details go to standard error.
#
# Usage: benches/run.sh [ROWS...]    (default: all)
#   debug     WGSL to SPIR-V at opt-level 0, as cargo runs a macro
#   release   the same, optimised
#   memory    allocations, SPIR-V size and peak heap
#   scaling   time for ten times the input
#   imports   shaders split into several files
#   build     cold build beside naga's
#   edit      `cargo check` after an edit, beside wgsl_to_wgpu and wgsl_bindgen
#   calls     what each way of calling the compiler costs
#   gpu       run time of the output, and pipeline creation
#   glsl      GLSL to SPIR-V, beside naga and glslang
#   upload    typed buffers beside a bytemuck cast
#
# SHADERS and GLSL_SHADERS name the folders of shaders, and STRESS_SCRIPT the generator of the stress inputs.
set -euo pipefail
shopt -s inherit_errexit
repository=$(cd "$(dirname "$0")/.." && pwd)
shaders=$(realpath -m "${SHADERS:-$repository/../shared/corpus/real}")
glsl_shaders=$(realpath -m "${GLSL_SHADERS:-$repository/../shared/corpus/glsl}")
stress_script=$(realpath -m "${STRESS_SCRIPT:-$repository/../shared/tools/stress_inputs.py}")
cd "$repository"
work=$repository/target/benches

# measure PROFILE PROGRAM [ARGUMENTS...]
measure() {
    local features=
    [[ $2 == gpu || $2 == upload ]] && tools/setup.sh && features=gpu
    [[ $2 == glsl ]] && tools/setup.sh && features=glsl
    cargo run --quiet --package benchmarks --features "$features" --profile "$1" --bin "$2" -- "${@:3}"
}

# Left alone, glibc keeps the memory of a small input from round to round, and returns that of a large one.
keeping_memory() {
    MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=4000000000 "$@"
}

stress_inputs() {
    python3 "$stress_script" "$work/stress"
}

# The CPU seconds of a command and all that it starts. A compiler cache would hide the work.
cpu_seconds() {
    local TIMEFORMAT='%U %S'
    { time RUSTC_WRAPPER='' "$@" >"$work/log" 2>&1; } 2>"$work/time" || { cat "$work/log" >&2; return 1; }
    awk '{ print $1 + $2 }' "$work/time"
}

# time_row WHAT OURS PEER TARGET
time_row() {
    awk -v what="$1" -v ours="$2" -v peer="$3" -v target="$4" \
        'BEGIN { printf "| %s | %.2f s | %.2f s | %.2fx | %s |\n", what, ours, peer, peer / ours, target }'
}

# cold_build DEPENDENCY: builds it as a macro's dependencies are built, unoptimised and without debug information.
cold_build() {
    local crate=$work/cold
    rm -rf "$crate"
    mkdir -p "$crate/src"
    touch "$crate/src/lib.rs"
    printf '[package]\nname = "cold"\nedition = "2024"\n[dependencies]\n%s\n[profile.dev]\ndebug = false\n[workspace]\n' "$1" >"$crate/Cargo.toml"
    cp Cargo.lock "$crate"
    cargo fetch --quiet --manifest-path "$crate/Cargo.toml"
    # Cargo compiles a registry package without incremental state, so the path dependency gets none either.
    CARGO_INCREMENTAL=0 cpu_seconds cargo build --manifest-path "$crate/Cargo.toml" --target-dir "$crate/target"
}

# edit_cycle NAME: the least time of many checks, each after a change to one shader.
edit_cycle() {
    local crate=$work/edit-cycle/$1 index=0 path round=0
    mkdir -p "$crate/shaders"
    cp -r "benches/edit-cycle/$1/." "$crate"
    sed -i "s|\.\./\.\./\.\./|$repository/|" "$crate/Cargo.toml"
    while read -r path; do
        cp --no-preserve=mode "$shaders/$path" "$crate/shaders/s$((index++)).wgsl"
    done <benches/edit-cycle/shaders.txt
    local check=(cargo check --manifest-path "$crate/Cargo.toml" --target-dir "$crate/target")
    cpu_seconds "${check[@]}" >/dev/null
    edit_and_check() {
        echo "const EDIT_$((++round)) = 0.5f;" >>"$crate/shaders/s0.wgsl"
        cpu_seconds "${check[@]}"
    }
    least_of_many edit_and_check
}

# least_of_many COMMAND...
least_of_many() {
    for _ in {1..15}; do "$@"; done | sort -g | sed -n 1p
}

# check_anew ITEMS [ERROR]: the time to check the current crate with these items, which must fail
# with the text ERROR if that is given.
check_anew() {
    printf '%s\nfn main() {}\n' "$1" >src/main.rs
    if (($# == 1)); then
        CARGO_INCREMENTAL=0 cpu_seconds cargo check
    else
        CARGO_INCREMENTAL=0 cpu_seconds bash -c 'cargo check 2>&1 | grep -F "$0"' "$2"
    fi
}

# call_rows SHADER: what one call adds to a crate without any, in each form.
call_rows() (
    local path=$shaders/$1 empty wgslc=$repository/target/release/wgslc
    cd "$(tools/scratch-crate.sh calls)"
    empty=$(least_of_many check_anew "")
    call_row() {
        awk -v what="$1, $(wc -c <"$path") bytes" -v seconds="$2" -v base="${3:-$empty}" \
            'BEGIN { printf "| %s | %.0f ms | | | |\n", what, (seconds - base) * 1000 }'
    }
    printf '%s\nconst wrong: u32 = 1.5;\n' "$(<"$path")" >src/wrong.wgsl
    call_row "\`wgsl!\` as an expression" "$(least_of_many check_anew "pub const S: &[u32] = shader_macro::wgsl!(\"$path\");")"
    call_row "\`wgsl!\` as a module with wgpu bindings" "$(least_of_many check_anew "shader_macro::wgsl! { pub mod s = \"$path\"; }")"
    call_row "\`wgsl!\` inline" "$(least_of_many check_anew "shader_macro::wgsl! { pub mod s { $(<"$path")"$'\n} }')"
    call_row "\`wgsl!\` with an error" "$(least_of_many check_anew 'shader_macro::wgsl! { pub mod s = "wrong.wgsl"; }' wrong.wgsl:)"
    call_row "\`wgslc build\`, the whole process" "$(least_of_many cpu_seconds "$wgslc" build "$path" -o out.spv)" 0
)

row_debug() { measure dev speed "$shaders"; }
row_release() { measure release speed "$shaders"; }
row_memory() { stress_inputs; measure release memory "$shaders" "$work/stress/big_shader-5000000.wgsl"; }
row_scaling() {
    stress_inputs
    measure dev scaling "$work/stress" --fresh
    keeping_memory measure dev scaling "$work/stress"
}
row_imports() { keeping_memory measure dev imports "$shaders"; keeping_memory measure release imports "$shaders"; }
row_gpu() { MESA_SHADER_CACHE_DISABLE=true measure release gpu; }
row_glsl() { measure dev glsl "$glsl_shaders"; measure release glsl "$glsl_shaders"; }
row_upload() { measure dev upload; measure release upload; }

row_build() {
    local ours naga
    ours=$(cold_build "shader-macro.path = \"$repository/shader-macro\"")
    naga=$(cold_build "$(grep '^naga =' Cargo.toml)")
    time_row "Cold build with dependencies" "$ours" "$naga" 3x
}

row_calls() {
    cargo build --quiet --release --package shader-cli
    call_rows grovesNL-glyphon/shader.wgsl
    call_rows linebender-vello/flatten.wgsl
}

row_edit() {
    local ours peer theirs
    ours=$(edit_cycle shader-macro)
    for peer in wgsl_to_wgpu wgsl_bindgen; do
        theirs=$(edit_cycle $peer)
        time_row "\`cargo check\` after editing one shader of 20, against $peer" "$ours" "$theirs" 2x
    done
}

(($#)) || set -- debug release memory scaling imports build edit calls gpu upload glsl
for name; do
    declare -F "row_$name" >/dev/null || { echo "error: there are no rows called $name; see the head of $0" >&2; exit 2; }
done
mkdir -p "$work"
echo "| What | Ours | Peer | Ratio | Target |"
echo "|---|--:|--:|--:|--:|"
for name; do
    "row_$name"
done
