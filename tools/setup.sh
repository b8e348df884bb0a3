#!/usr/bin/env bash
# Fetches the tests' reference tools from conda-forge into .tools/env: spirv-val, glslang, and the Vulkan
# driver lavapipe with its loader. Needs micromamba, mamba or conda but no root, and does nothing when the
# tools are already there.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=("spirv-tools=2026.4" "glslang=16" "mesa-lavapipe=26" "libvulkan-loader")
prefix=$PWD/.tools/env
# conda writes the prefix into the driver's manifest, so a checkout that has moved fetches again.
wanted="$prefix ${packages[*]}"

if [[ -n ${SHADER_TOOLS:-} || $(cat "$prefix/installed" 2>/dev/null) == "$wanted" ]]; then
    exit 0
fi

if ! installer=$(command -v micromamba || command -v mamba || command -v conda); then
    cat >&2 <<END
error: the tests' tools come from conda-forge, but neither micromamba, mamba nor conda is on PATH
help: install one of them, or set SHADER_TOOLS to a prefix that holds ${packages[*]}
END
    exit 1
fi

echo "Fetching ${packages[*]} into $prefix" >&2
rm -rf "$prefix"
"$installer" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${packages[@]}"
echo "$wanted" >"$prefix/installed"
