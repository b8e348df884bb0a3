#!/usr/bin/env bash
# Fetches the tests' reference tools from conda-forge into .tools/env: spirv-val, glslang, and the Vulkan
# driver lavapipe with its loader. Needs no root, and does nothing when they are already there.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=("spirv-tools=2026.4" "glslang=16" "mesa-lavapipe=26" "libvulkan-loader")
prefix=$PWD/.tools/env
# conda writes the prefix into the driver's manifest, so a checkout that has moved fetches again.
wanted="$prefix ${packages[*]}"

if [[ -n ${SHADER_TOOLS:-} || $(cat "$prefix/installed" 2>/dev/null) == "$wanted" ]]; then
    exit 0
fi

installer=$(command -v micromamba || command -v mamba || command -v conda || true)
if [[ -z $installer ]]; then
    installer=$PWD/.tools/bin/micromamba
    if [[ ! -x $installer ]]; then
        mkdir -p .tools/bin
        platform=linux-$(uname -m | sed s/x86_64/64/)
        curl --fail --silent --show-error --location --output "$installer.part" \
            "https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-$platform"
        chmod +x "$installer.part"
        mv "$installer.part" "$installer"
    fi
fi

echo "Fetching ${packages[*]} into $prefix" >&2
rm -rf "$prefix"
"$installer" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${packages[@]}"
echo "$wanted" >"$prefix/installed"
