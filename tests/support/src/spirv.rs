//! Validates, disassembles and splits a module held in memory.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::tools;

/// The Vulkan version whose rules a module must follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Vulkan {
    /// Takes SPIR-V up to 1.3.
    V1_1,
    /// Takes SPIR-V up to 1.5.
    V1_2,
    /// Takes SPIR-V up to 1.6.
    V1_3,
}

impl Vulkan {
    /// The oldest version, from 1.1 on, that takes the SPIR-V version in this module's header.
    pub fn oldest_for(words: &[u32]) -> Self {
        match words.get(1).map_or(0, |version| (version >> 8) & 0xff) {
            0..=3 => Self::V1_1,
            4 | 5 => Self::V1_2,
            _ => Self::V1_3,
        }
    }

    fn target_env(self) -> &'static str {
        match self {
            Self::V1_1 => "vulkan1.1",
            Self::V1_2 => "vulkan1.2",
            Self::V1_3 => "vulkan1.3",
        }
    }
}

/// Runs spirv-val. The error is what it printed.
pub fn validate(words: &[u32], vulkan: Vulkan) -> Result<(), String> {
    run("spirv-val", &["--target-env", vulkan.target_env()], words).map(drop)
}

/// Panics, showing the disassembly, unless the module is valid for [`Vulkan::oldest_for`] it.
#[track_caller]
pub fn assert_valid(words: &[u32]) {
    if let Err(message) = validate(words, Vulkan::oldest_for(words)) {
        panic!("{}\nspirv-val rejects the module above: {message}", disassemble(words));
    }
}

/// The module as text, or spirv-dis's complaint if it cannot be decoded.
pub fn disassemble(words: &[u32]) -> String {
    run("spirv-dis", &["--no-color", "--no-header"], words).unwrap_or_else(|complaint| complaint)
}

/// The instructions after the header, each with the word that holds its length and opcode.
pub fn instructions(words: &[u32]) -> impl Iterator<Item = &[u32]> {
    let mut rest = &words[5..];
    std::iter::from_fn(move || rest.split_off(..*rest.first()? as usize >> 16))
}

fn run(program: &str, arguments: &[&str], words: &[u32]) -> Result<String, String> {
    let mut child = Command::new(tools::program(program))
        .args(arguments)
        .arg("-")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap_or_else(|error| panic!("cannot start {program}: {error}"));
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    // Both tools read all of their input before they write, so this cannot block on a full pipe.
    let written = child.stdin.take().expect("stdin is piped").write_all(&bytes);
    let output = child.wait_with_output().expect("the tool was started");
    let printed = String::from_utf8_lossy(&output.stdout);
    if written.is_ok() && output.status.success() {
        return Ok(printed.into_owned());
    }
    Err(format!("{}{printed}({})", String::from_utf8_lossy(&output.stderr), output.status))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An empty compute shader, with the given SPIR-V minor version.
    fn empty_shader(minor: u32) -> Vec<u32> {
        let main = u32::from_le_bytes(*b"main");
        [
            &[0x0723_0203, 0x1_0000 | minor << 8, 0, 5, 0][..],
            &[0x2_0011, 1],              // OpCapability Shader
            &[0x3_000e, 0, 1],           // OpMemoryModel Logical GLSL450
            &[0x5_000f, 5, 1, main, 0],  // OpEntryPoint GLCompute
            &[0x6_0010, 1, 17, 1, 1, 1], // OpExecutionMode LocalSize
            &[0x2_0013, 2],              // OpTypeVoid
            &[0x3_0021, 3, 2],           // OpTypeFunction
            &[0x5_0036, 2, 1, 0, 3],     // OpFunction
            &[0x2_00f8, 4],              // OpLabel
            &[0x1_00fd, 0x1_0038],       // OpReturn, OpFunctionEnd
        ]
        .concat()
    }

    #[test]
    fn the_validator_tells_valid_from_invalid() {
        let mut words = empty_shader(3);
        assert_valid(&words);
        assert!(disassemble(&words).contains("OpEntryPoint GLCompute"));
        words.pop();
        assert!(validate(&words, Vulkan::V1_1).unwrap_err().contains("OpFunctionEnd"));
    }

    #[test]
    fn the_vulkan_version_is_enforced() {
        assert_valid(&empty_shader(6));
        assert!(validate(&empty_shader(6), Vulkan::V1_1).is_err());
    }
}
