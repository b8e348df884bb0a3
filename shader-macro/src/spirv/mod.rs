//! Adjusts compiled SPIR-V on the host: sets overrides, renumbers bindings, and reads the workgroup that results.
//!
//! Nothing here needs a graphics API or generated code. The workgroup is computed from the same instructions that the
//! driver will fold, so a size that is checked here is the size that runs.
//!
//! ```
//! use shader_macro::{spirv::Module, wgsl};
//!
//! wgsl! { mod fill {
//!     @id(7) override width: u32 = 64;
//!     var<workgroup> tile: array<f32, width * 2>;
//!     @compute @workgroup_size(width) fn main() { tile[0] = 1.0; }
//! } }
//!
//! # fn main() -> Result<(), shader_macro::spirv::Error> {
//! let mut module = Module::new(fill::main::SPIRV)?;
//! module.specialize(7, 32);
//! let workgroup = module.workgroup()?;
//! assert_eq!((workgroup.size, workgroup.memory), ([32, 1, 1], 256));
//! # Ok(())
//! # }
//! ```

mod robustness;
mod workgroup;

use alloc::{collections::BTreeMap, vec::Vec};
use core::fmt;

pub use robustness::Robustness;
pub use workgroup::Workgroup;

const MAGIC: u32 = 0x0723_0203;
const HEADER_WORDS: usize = 5;

const OP_CAPABILITY: u16 = 17;
const OP_SPEC_CONSTANT_TRUE: u16 = 48;
const OP_SPEC_CONSTANT_FALSE: u16 = 49;
const OP_SPEC_CONSTANT: u16 = 50;
const OP_FUNCTION: u16 = 54;
const OP_DECORATE: u16 = 71;

const DECORATION_SPEC_ID: u32 = 1;
const DECORATION_BINDING: u32 = 33;
const DECORATION_DESCRIPTOR_SET: u32 = 34;

/// An owned copy of a SPIR-V module.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Module {
    words: Vec<u32>,
    /// Where each instruction before the first function starts.
    declarations: Vec<usize>,
}

/// Why words could not be read, or have no valid workgroup.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The words are not a SPIR-V module.
    Malformed,
    /// The module has no compute entry point, or several.
    NotOneComputeEntryPoint,
    /// A dimension of the workgroup size came out as this number, which is not positive.
    WorkgroupSize(i32),
    /// The element count of a workgroup array came out as this number, which is not positive.
    ArrayCount(i32),
    /// A size depends on an operation without a defined result, such as a division by zero.
    Undefined,
}

impl Module {
    /// Copies the words, and finds their declarations.
    pub fn new(words: &[u32]) -> Result<Self, Error> {
        if words.len() < HEADER_WORDS || words[0] != MAGIC {
            return Err(Error::Malformed);
        }
        let mut declarations = Vec::new();
        let mut start = HEADER_WORDS;
        while start < words.len() && words[start] as u16 != OP_FUNCTION {
            declarations.push(start);
            let length = (words[start] >> 16) as usize;
            start += length;
            if length == 0 || start > words.len() {
                return Err(Error::Malformed);
            }
        }
        Ok(Self { words: words.to_vec(), declarations })
    }

    /// The words, with every change so far.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The words, with every change so far.
    pub fn into_words(self) -> Vec<u32> {
        self.words
    }

    /// The major and minor SPIR-V version.
    pub fn version(&self) -> (u8, u8) {
        let [_, major, minor, _] = self.words[1].to_be_bytes();
        (major, minor)
    }

    /// The number of each `OpCapability`.
    pub fn capabilities(&self) -> impl Iterator<Item = u32> {
        self.instructions().filter_map(|instruction| match instruction {
            (_, OP_CAPABILITY, &[capability]) => Some(capability),
            _ => None,
        })
    }

    /// Makes `bits` the default of the specialisation constant `id`. A `bool` is true unless `bits` is zero.
    ///
    /// Returns whether the module has such a constant: one that no entry point uses is left out.
    pub fn specialize(&mut self, id: u32, bits: u64) -> bool {
        let targets: Vec<u32> = self
            .decorations(DECORATION_SPEC_ID)
            .filter_map(|(_, target, value)| (value == id).then_some(target))
            .collect();
        for &start in &self.declarations {
            let length = (self.words[start] >> 16) as usize;
            let [first, _, result, value @ ..] = &mut self.words[start..start + length] else {
                continue;
            };
            match *first as u16 {
                OP_SPEC_CONSTANT_TRUE | OP_SPEC_CONSTANT_FALSE if targets.contains(result) => {
                    let op = if bits != 0 { OP_SPEC_CONSTANT_TRUE } else { OP_SPEC_CONSTANT_FALSE };
                    *first = (*first & 0xffff_0000) | u32::from(op);
                }
                OP_SPEC_CONSTANT if targets.contains(result) => {
                    for (word, half) in value.iter_mut().zip([bits as u32, (bits >> 32) as u32]) {
                        *word = half;
                    }
                }
                _ => {}
            }
        }
        !targets.is_empty()
    }

    /// Replaces each binding number by `renumber(group, binding)`.
    pub fn rebind(&mut self, mut renumber: impl FnMut(u32, u32) -> u32) {
        let groups: BTreeMap<u32, u32> = self
            .decorations(DECORATION_DESCRIPTOR_SET)
            .map(|(_, target, group)| (target, group))
            .collect();
        let bindings: Vec<_> = self.decorations(DECORATION_BINDING).collect();
        for (position, target, binding) in bindings {
            if let Some(&group) = groups.get(&target) {
                self.words[position] = renumber(group, binding);
            }
        }
    }

    /// The workgroup of the module's only compute entry point, under the current defaults.
    pub fn workgroup(&self) -> Result<Workgroup, Error> {
        workgroup::evaluate(self)
    }

    /// The start, opcode and operands of each declaration.
    fn instructions(&self) -> impl Iterator<Item = (usize, u16, &[u32])> {
        self.declarations.iter().map(|&start| {
            let first = self.words[start];
            (start, first as u16, &self.words[start + 1..start + (first >> 16) as usize])
        })
    }

    /// The position of the value, the target and the value of each decoration of this kind.
    fn decorations(&self, kind: u32) -> impl Iterator<Item = (usize, u32, u32)> {
        self.instructions().filter_map(move |instruction| match instruction {
            (start, OP_DECORATE, &[target, found, value]) if found == kind => {
                Some((start + 3, target, value))
            }
            _ => None,
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed => f.write_str("the words are not a SPIR-V module"),
            Self::NotOneComputeEntryPoint => {
                f.write_str("the module must have exactly one compute entry point")
            }
            Self::WorkgroupSize(size) => {
                write!(f, "a dimension of `@workgroup_size` is {size}, but must be at least 1")
            }
            Self::ArrayCount(count) => {
                write!(f, "a workgroup array has {count} elements, but must have at least 1")
            }
            Self::Undefined => f.write_str(
                "a workgroup size or array count divides by zero, overflows or shifts too far",
            ),
        }
    }
}

impl core::error::Error for Error {}
