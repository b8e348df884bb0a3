#!/usr/bin/env bash
# Usage: tools/check-outside-crate.sh git|packages
# Builds and runs a crate outside the checkout, as a user would, and then edits its shader, which
# must rebuild it. `git` takes shader-macro from the last commit by a git URL. `packages` takes it
# from what `cargo package` makes, renamed and under edition 2021, and also installs wgslc from there.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
crate=$(mktemp -d)
trap 'rm -rf "$crate"' EXIT
cd "$crate"
unset CARGO_TARGET_DIR
mkdir src

case ${1:?give git or packages} in
git)
    name=shader_macro
    cat >Cargo.toml <<END
[package]
name = "outside"
edition = "2024"

[dependencies]
shader-macro = { git = "file://${repository// /%20}", rev = "$(git -C "$repository" rev-parse HEAD)" }
END
    ;;
packages)
    name=shaders
    packages=(shader-core shader-macro-impl shader-macro shader-cli)
    (cd "$repository" && cargo package --quiet --no-verify --allow-dirty --target-dir "$crate/made" "${packages[@]/#/--package=}")
    mkdir .cargo
    echo '[patch.crates-io]' >.cargo/config.toml
    for package in "${packages[@]}"; do
        mkdir "$package"
        tar -xzf made/package/"$package"-[0-9]*.crate -C "$package" --strip-components 1
        [[ $package == shader-cli ]] || echo "$package = { path = \"$package\" }" >>.cargo/config.toml
    done
    cat >Cargo.toml <<END
[package]
name = "outside"
edition = "2021"

[dependencies]
shaders = { package = "shader-macro", version = "*" }
END
    ;;
esac

cat >src/main.rs <<END
use $name::wgsl;

const WORDS: &[u32] = wgsl!("count.wgsl");
wgsl! { mod count = "count.wgsl"; }
wgsl! { mod tiny { @compute @workgroup_size(1) fn main() {} } }

fn main() {
    assert_eq!([WORDS[0], count::SPIRV[0], tiny::SPIRV[0]], [0x0723_0203; 3]);
    let bytes = $name::to_bytes(&count::Counter { origin: [0.0; 3], total: 7 });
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

if [[ $1 == packages ]]; then
    cargo install --quiet --debug --path shader-cli --root installed
    installed/bin/wgslc build src/count.wgsl -o count.spv
    [[ -s count.spv ]]
fi
echo "A crate outside the checkout builds, runs and rebuilds from: $1"
