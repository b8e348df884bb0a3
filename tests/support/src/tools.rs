//! Finds the reference tools that `tools/setup.sh` installs.
//!
//! `PATH` is not searched: distributions ship a spirv-val that predates rules drivers rely on.

use std::path::{Path, PathBuf};

/// The root of the checkout.
pub fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("tests/support is two deep")
}

/// A reference program, such as `spirv-val`.
pub fn program(name: &str) -> PathBuf {
    installed(&format!("bin/{name}"))
}

/// The Vulkan loader's shared library.
pub fn vulkan_loader() -> PathBuf {
    installed("lib/libvulkan.so.1")
}

/// The manifest of lavapipe, the Vulkan driver that runs on the CPU, for `VK_DRIVER_FILES`.
pub fn lavapipe_manifest() -> PathBuf {
    installed(&format!("share/vulkan/icd.d/lvp_icd.{}.json", std::env::consts::ARCH))
}

/// Runs a program with lavapipe as its only Vulkan driver, and returns what it printed. It must succeed.
pub fn run_on_lavapipe(program: &str, arguments: &[&str]) -> String {
    let output = std::process::Command::new(program)
        .args(arguments)
        .env("VK_DRIVER_FILES", lavapipe_manifest())
        .env("LD_LIBRARY_PATH", vulkan_loader().with_file_name(""))
        .output()
        .unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn installed(relative: &str) -> PathBuf {
    let prefix = std::env::var_os("SHADER_TOOLS")
        .map_or_else(|| workspace_root().join(".tools/env"), PathBuf::from);
    let path = prefix.join(relative);
    assert!(
        path.exists(),
        "this test needs {}, which is missing: run `tools/setup.sh` to fetch it, or set \
         SHADER_TOOLS to a folder that holds {relative}",
        path.display()
    );
    path
}
