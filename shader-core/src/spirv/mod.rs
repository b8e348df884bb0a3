//! Encodes a SPIR-V module. It knows nothing of WGSL.
//!
//! Each section of the module is a run of words, and [`Builder::finish`] joins them. Ids count up
//! in the order of the calls, so the same calls give the same words.

mod codes;
mod function;
mod intern;
mod words;

pub use codes::*;
pub use words::{IdMap, Words};

use crate::options::SpirvVersion;
use function::OpenFunction;

/// A result id. 0 is never one, and stands for "none".
pub type Id = u32;

// The specification's universal limits.
const ID_BOUND: u32 = 4_194_303;
const GLOBAL_VARIABLES: usize = 65_535;
const LOCAL_VARIABLES: usize = 524_287;
/// Bytes in a literal string.
pub const STRING_BYTES: usize = 65_535;

/// A module under construction.
#[derive(Default)]
pub struct Builder {
    pub version: SpirvVersion,
    /// Whether all floating-point arithmetic gets `NoContraction`.
    pub forbids_contraction: bool,
    last_id: Id,
    /// The `OpCapability`s, and later all else that comes before the entry points.
    preamble: Words,
    extensions: Vec<&'static str>,
    glsl_import: Id,
    /// The execution modes, and from `first_entry_point` on the entry points.
    stages: Words,
    first_entry_point: usize,
    /// `OpString` and `OpSource`.
    pub sources: Words,
    names: Words,
    annotations: Words,
    /// Types, constants and global variables.
    globals: Words,
    interned: intern::Table,
    /// The type of each constant, under the bits that say what kind it is.
    constants: IdMap,
    global_variables: usize,
    too_many_locals: bool,
    finished_functions: Words,
    /// This and the next two are stacks, with a part for each open function.
    variables: Words,
    hoisted: Words,
    code: Words,
    function: OpenFunction,
}

impl Builder {
    /// `ids` is a guess at the number of ids, from which the other sizes follow.
    pub fn new(version: SpirvVersion, ids: usize) -> Builder {
        let mut preamble = Words::with_capacity(32);
        preamble.push(op::Capability, &[capability::Shader], &[]);
        // The sections that grow with one function, or with declarations alone, start smaller.
        let (few, base) = (ids.min(2048), (ids * 3).min(256));
        Builder {
            version,
            preamble,
            stages: Words::with_capacity(64),
            hoisted: Words::with_capacity(64),
            variables: Words::with_capacity(base),
            annotations: Words::with_capacity(few / 2 + base),
            globals: Words::with_capacity(few + base),
            interned: intern::Table::with_slots((few / 4 + base / 2).next_power_of_two()),
            constants: IdMap::with_capacity(ids),
            finished_functions: Words::with_capacity(ids * 5 + base),
            code: Words::with_capacity(few * 3 + base / 2),
            ..Builder::default()
        }
    }

    /// A new id.
    #[inline(always)]
    pub fn id(&mut self) -> Id {
        self.last_id += 1;
        self.last_id
    }

    /// Whether the module has run out of ids, so that further work is wasted.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.last_id >= ID_BOUND
    }

    pub fn capability(&mut self, capability: u32) {
        let mut index = 1;
        while index < self.preamble.len() {
            if self.preamble.at(index) == capability {
                return;
            }
            index += 2;
        }
        self.preamble.push(op::Capability, &[capability], &[]);
    }

    pub fn extension(&mut self, name: &'static str) {
        if !self.extensions.contains(&name) {
            self.extensions.push(name);
        }
    }

    /// The id of the GLSL.std.450 instruction set.
    #[inline(always)]
    pub fn glsl_import(&mut self) -> Id {
        if self.glsl_import == 0 {
            self.glsl_import = self.id();
        }
        self.glsl_import
    }

    pub fn entry_point(&mut self, model: u32, function: Id, name: &str, interface: &[Id]) {
        self.stages.overflowed |= name.len() > STRING_BYTES;
        self.stages.push_text(op::EntryPoint, &[model, function], name, interface);
    }

    /// All of these must come before the first [`entry_point`](Self::entry_point).
    pub fn execution_mode(&mut self, function: Id, mode: u32, operands: &[u32]) {
        self.stages.push(op::ExecutionMode, &[function, mode], operands);
        self.first_entry_point = self.stages.len();
    }

    pub fn name(&mut self, target: Id, name: &str) {
        self.names.push_text(op::Name, &[target], cut_to_fit(name), &[]);
    }

    pub fn member_name(&mut self, target: Id, member: u32, name: &str) {
        self.names.push_text(op::MemberName, &[target, member], cut_to_fit(name), &[]);
    }

    pub fn decorate(&mut self, target: Id, decoration: u32, operands: &[u32]) {
        self.annotations.push(op::Decorate, &[target, decoration], operands);
    }

    pub fn decorate_member(&mut self, target: Id, member: u32, decoration: u32, operands: &[u32]) {
        self.annotations.push(op::MemberDecorate, &[target, member, decoration], operands);
    }

    /// A type that differs from every other, so that it can have decorations of its own.
    pub fn distinct_type(&mut self, opcode: u32, operands: &[u32]) -> Id {
        let id = self.id();
        self.globals.push(opcode, &[id], operands);
        id
    }

    /// A constant that differs from every other, so that it can have decorations of its own.
    pub fn distinct_constant(&mut self, opcode: u32, ty: Id, operands: &[u32]) -> Id {
        let id = self.id();
        self.globals.push_result(opcode, ty, id, operands);
        self.constants.set(id, ty);
        id
    }

    /// A module-scope variable that holds a `pointee`. `initializer` may be 0.
    pub fn global_variable(&mut self, class: u32, pointee: Id, initializer: Id) -> Id {
        let pointer = self.pointer_type(class, pointee);
        let id = self.id();
        let tail: &[Id] = if initializer == 0 { &[] } else { &[initializer] };
        self.globals.push(op::Variable, &[pointer, id, class], tail);
        self.global_variables += 1;
        id
    }

    /// The words of the module, or which of SPIR-V's limits it passes.
    pub fn finish(mut self) -> Result<Vec<u32>, String> {
        if let Some(limit) = self.passed_limit() {
            return Err(limit);
        }
        if self.forbids_contraction {
            self.decorate_arithmetic();
        }
        for name in &self.extensions {
            self.preamble.push_text(op::Extension, &[], name, &[]);
        }
        if self.glsl_import != 0 {
            self.preamble.push_text(op::ExtInstImport, &[self.glsl_import], "GLSL.std.450", &[]);
        }
        const LOGICAL_GLSL450: [u32; 2] = [0, 1];
        self.preamble.push(op::MemoryModel, &LOGICAL_GLSL450, &[]);
        let version = 0x0001_0300 + ((self.version as u32) << 8);
        let (execution_modes, entry_points) =
            self.stages.as_slice().split_at(self.first_entry_point);
        Ok(self.finished_functions.after(&[
            &[0x0723_0203, version, 0, self.last_id + 1, 0],
            self.preamble.as_slice(),
            entry_points,
            execution_modes,
            self.sources.as_slice(),
            self.names.as_slice(),
            self.annotations.as_slice(),
            self.globals.as_slice(),
        ]))
    }

    fn decorate_arithmetic(&mut self) {
        let mut words = self.finished_functions.as_slice();
        while let [first, ..] = *words {
            if let op::FNegate | op::FAdd | op::FSub | op::FMul | op::FDiv | op::FRem..=op::Dot =
                first & 0xFFFF
            {
                self.annotations.push(op::Decorate, &[words[2], decoration::NoContraction], &[]);
            }
            words = &words[first as usize >> 16..];
        }
    }

    fn passed_limit(&self) -> Option<String> {
        let overflowed =
            self.stages.overflowed || self.globals.overflowed || self.finished_functions.overflowed;
        Some(if self.is_full() {
            format!("{ID_BOUND} ids in a module")
        } else if overflowed {
            format!("{} words in an instruction or bytes in a name", words::INSTRUCTION_WORDS)
        } else if self.global_variables > GLOBAL_VARIABLES {
            format!("{GLOBAL_VARIABLES} module-scope variables")
        } else if self.too_many_locals {
            format!("{LOCAL_VARIABLES} variables in a function")
        } else {
            return None;
        })
    }
}

/// The longest start of `text` that fits in a literal string.
pub fn cut_to_fit(text: &str) -> &str {
    &text[..text.floor_char_boundary(STRING_BYTES)]
}
