#!/usr/bin/env bash
# Builds and runs a crate outside the checkout that takes shader-macro from this repository's last
# commit by a git URL, as a user would. Then edits its shader, which must rebuild the crate.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
crate=$(mktemp -d)
trap 'rm -rf "$crate"' EXIT
cd "$crate"
unset CARGO_TARGET_DIR
mkdir src

cat >Cargo.toml <<END
[package]
name = "outside"
edition = "2024"

[dependencies]
shader-macro = { git = "file://${repository// /%20}", rev = "$(git -C "$repository" rev-parse HEAD)" }
END

cat >src/main.rs <<'END'
use shader_macro::wgsl;

const WORDS: &[u32] = wgsl!("count.wgsl");
wgsl! { mod count = "count.wgsl"; }
wgsl! { mod tiny { @compute @workgroup_size(1) fn main() {} } }

fn main() {
    assert_eq!([WORDS[0], count::SPIRV[0], tiny::SPIRV[0]], [0x0723_0203; 3]);
    let bytes = shader_macro::to_bytes(&count::Counter { origin: [0.0; 3], total: 7 });
    assert_eq!(bytes[12..], [7, 0, 0, 0]);
    println!("{}", count::STEP);
}
END

cat >src/count.wgsl <<'END'
const STEP = 1u;
struct Counter { origin: vec3f, total: u32 }
@group(0) @binding(0) var<storage, read_write> counter: Counter;
@compute @workgroup_size(1) fn main() { counter.total += STEP; }
END

expect_step() {
    local printed
    printed=$(cargo run --quiet)
    [[ $printed == "$1" ]] || { echo "expected STEP to be $1, but the crate printed: $printed" >&2; exit 1; }
}

expect_step 1
sed -i 's/STEP = 1u/STEP = 2u/' src/count.wgsl
expect_step 2
echo "A crate outside the checkout builds, runs and rebuilds through a git URL."
