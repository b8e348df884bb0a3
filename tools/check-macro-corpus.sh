#!/usr/bin/env bash
# Usage: tools/check-macro-corpus.sh FOLDER
# Puts every .wgsl file under FOLDER through `wgsl!`, with typed wgpu bindings, in one generated
# crate that denies warnings. Running the crate hands each shader's words to spirv-val.
set -euo pipefail
corpus=$(realpath "${1:?give a folder of shaders}")
cd "$(dirname "$0")/.."
tools/setup.sh

crate=$(tools/scratch-crate.sh macro-corpus)

mapfile -t shaders < <(find "$corpus" -name '*.wgsl' | sort)
{
    echo '#![deny(warnings)]'
    echo '#![allow(deprecated, reason = "this is how a warning about the WGSL itself arrives")]'
    for i in "${!shaders[@]}"; do
        echo "shader_macro::wgsl! { pub mod shader$i = r#\"${shaders[i]}\"#; }"
    done
    echo 'const SHADERS: &[(&str, &[u32])] = &['
    for i in "${!shaders[@]}"; do
        echo "    (r#\"${shaders[i]#"$corpus/"}\"#, shader$i::SPIRV),"
    done
    cat <<'END'
];

fn main() {
    use test_support::spirv::{Vulkan, validate};
    let mut failed = 0;
    for (name, words) in SHADERS {
        if let Err(message) = validate(words, Vulkan::V1_1) {
            println!("{name}: {message}");
            failed += 1;
        }
    }
    println!("{} passed, {failed} failed", SHADERS.len() - failed);
    std::process::exit(i32::from(failed > 0 || SHADERS.is_empty()));
}
END
} >"$crate/src/main.rs"

cd "$crate"
cargo run --quiet
