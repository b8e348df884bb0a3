#!/usr/bin/env bash
# Usage: tools/scratch-crate.sh NAME
# Makes a crate under target/ that depends on shader-macro with its wgpu bindings and on
# test-support, and prints its folder. The caller writes src/main.rs and runs cargo there.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
crate=$repository/target/scratch/${1:?name the crate}
mkdir -p "$crate/src" "$crate/.cargo"
cp "$repository/Cargo.lock" "$crate"

# The workspace's target folder and profiles, so that what is built already gets reused.
printf '[build]\ntarget-dir = "../.."\n' >"$crate/.cargo/config.toml"
cat - <(sed -n '/^\[profile/,$p' "$repository/Cargo.toml") >"$crate/Cargo.toml" <<END
[package]
name = "$1"
edition = "2024"

[dependencies]
shader-macro = { path = "../../../shader-macro", features = ["wgpu"] }
test-support = { path = "../../../tests/support" }

[workspace]

END
echo "$crate"
