//! Prints the typed program as WGSL.
//!
//! This file holds the output, its map back to the GLSL, and the order of the module. The first
//! construct that the target lacks is kept as the error, and printing carries on.

mod assignments;
mod control;
mod effects;
mod entry;
mod expressions;
mod globals;
mod interface;
mod layout;
mod memory;
mod naming;
mod statements;

use std::collections::HashMap;

use super::error::{Error, Place, Result};
use super::names::Name;
use super::tree::{ExprId, Item, Length, Program, Variable};
use super::types::{Numeric, Scalar, Type};
use super::{Stage, Target};
use crate::base::{Arena, Id};
use crate::source::SourceFile;
use layout::Layouts;

pub struct Output {
    pub text: String,
    /// Offsets in the text, each with the GLSL that what follows stands for.
    pub marks: Arena<(usize, Place)>,
}

pub fn emit(
    program: Program,
    stage: Stage,
    target: Target,
    files: &[SourceFile],
    comments: &[Place],
) -> Result<Output> {
    let mut emitter = Emitter {
        out: String::with_capacity(files[0].text.len() * 2 + 512),
        program,
        stage,
        target,
        source: &files[0].text,
        comments: if target == Target::Wgsl { comments } else { &[] },
        marks: Arena::default(),
        indent: 0,
        place: Place::default(),
        error: None,
        suffixes: HashMap::new(),
        helpers: HashMap::new(),
        helper_text: String::new(),
        layouts: Layouts::default(),
        extensions: Vec::new(),
        spine: Arena::default(),
        constant_ids: HashMap::new(),
        occupied: HashMap::new(),
        inlining: None,
        freezing: false,
        result: Type::Void,
        discarded: None,
    };
    emitter.module();
    match emitter.error {
        Some(error) => Err(error),
        None => Ok(Output { text: emitter.out, marks: emitter.marks }),
    }
}

struct Emitter<'a> {
    program: Program,
    stage: Stage,
    target: Target,
    /// The text of the root file, and the comments that are still to be carried over.
    source: &'a str,
    comments: &'a [Place],
    out: String,
    marks: Arena<(usize, Place)>,
    indent: usize,
    /// The statement or declaration that is being printed.
    place: Place,
    error: Option<Error>,
    /// The last number that was put after each stem to make a new name.
    suffixes: HashMap<String, u32>,
    /// Generated functions and structs by what they are for, and their text.
    helpers: HashMap<String, Name>,
    helper_text: String,
    layouts: Layouts,
    /// The first specialisation constant with each id, and the resource at each set and binding.
    constant_ids: HashMap<u32, Id<Variable>>,
    occupied: HashMap<(u32, u32), Place>,
    /// What the text must `enable`.
    extensions: Vec<&'static str>,
    /// The left operands of the operator chains that are being walked.
    spine: Arena<ExprId>,
    /// While an array size is printed, how many more derived constants may be written out in it.
    inlining: Option<usize>,
    /// Whether each specialisation constant that is printed becomes a plain one.
    freezing: bool,
    /// Of the function that is being printed.
    result: Type,
    /// WGSL's `discard` carries on, so this flag ends the loops that GLSL's would never run.
    discarded: Option<Name>,
}

impl Emitter<'_> {
    fn module(&mut self) {
        let variable = |item: &Item| if let Item::Variable(id) = *item { Some(id) } else { None };
        let globals: Vec<_> = self.program.items.iter().filter_map(variable).collect();
        if let Some((construct, place)) = self.program.extension {
            self.require_spirv(construct, place);
        }
        let is_direct = self.main_is_entry_point(&globals);
        self.assign_names(is_direct);
        self.lay_out_variables();
        if self.program.discards && self.program.has_loops {
            let flag = self.fresh("discarded");
            self.helper_text += &format!("var<private> {}: bool;\n\n", self.spelled(flag));
            self.discarded = Some(flag);
        }
        for item in std::mem::take(&mut self.program.items) {
            match item {
                Item::Struct(id) => self.struct_declaration(id),
                Item::Variable(id) if is_direct && self.program.variables[id].builtin.is_some() => {
                }
                Item::Variable(id) => self.global(id),
                Item::Function(id) if is_direct && Some(id) == self.program.main => {
                    self.direct_entry_point(id, &globals)
                }
                Item::Function(id) => self.function(id),
            }
        }
        if !is_direct {
            self.entry_point(&globals);
        }
        self.out += &self.helper_text;
        self.prepend_directives();
    }

    fn prepend_directives(&mut self) {
        let mut directives = String::new();
        if self.program.uses_subgroups {
            self.enable("subgroups");
        }
        for extension in &self.extensions {
            directives += &format!("enable {extension};\n");
        }
        // GLSL has no uniformity errors.
        if self.target == Target::Wgsl && self.program.uses_derivatives {
            directives += "diagnostic(off, derivative_uniformity);\n";
        }
        if self.target == Target::Wgsl && self.program.uses_subgroups {
            directives += "diagnostic(off, subgroup_uniformity);\n";
        }
        if directives.is_empty() {
            return;
        }
        directives.push('\n');
        self.out.insert_str(0, &directives);
        for index in 0..self.marks.len() {
            self.marks[Id::new(index)].0 += directives.len();
        }
    }

    fn enable(&mut self, extension: &'static str) {
        if !self.extensions.contains(&extension) {
            self.extensions.push(extension);
        }
    }

    fn enable_scalar(&mut self, scalar: Scalar) {
        match scalar {
            Scalar::Half => self.enable("f16"),
            Scalar::Double => self.enable("wgpu_f64"),
            _ => {}
        }
    }

    fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    /// Notes a construct that only an internal extension can spell.
    fn require_spirv(&mut self, construct: &str, place: Place) {
        if self.target == Target::Wgsl {
            let message = format!("{construct} has no equivalent in WGSL");
            self.fail(
                Error::new(place, message).help("this shader can still be compiled to SPIR-V"),
            );
        }
    }

    /// Notes a resource that wgpu cannot bind.
    fn require_vulkan(&mut self, construct: &str, place: Place) {
        if self.target != Target::Vulkan {
            let message = format!("{construct} has no equivalent in WGSL or wgpu");
            let help = "this shader can still be compiled to plain SPIR-V, as by `glsl!(\"path\")`";
            self.fail(Error::new(place, message).help(help));
        }
    }

    #[inline(always)]
    fn push(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn name(&mut self, name: Name) {
        self.out.push_str(self.program.names.text(name));
    }

    fn spelled(&self, name: Name) -> String {
        self.program.names.text(name).to_owned()
    }

    /// Moves on to the statement or declaration at `place`.
    fn begin(&mut self, place: Place) {
        self.carry_comments(place);
        self.marks.push((self.out.len(), place));
        self.place = place;
    }

    fn start_line(&mut self) {
        const SPACES: &str = "                                                                ";
        let width = if self.indent < 16 { self.indent * 4 } else { SPACES.len() };
        self.out.push_str(&SPACES[..width]);
    }

    fn line(&mut self, text: &str) {
        self.start_line();
        self.push(text);
        self.push("\n");
    }

    fn blank_line(&mut self) {
        if !self.out.is_empty() && !self.out.ends_with("\n\n") {
            self.push("\n");
        }
    }

    /// Ends the current line with `{`.
    fn open(&mut self) {
        self.push("{\n");
        self.indent += 1;
    }

    fn open_line(&mut self, text: &str) {
        self.start_line();
        self.push(text);
        self.open();
    }

    fn close(&mut self) {
        self.indent -= 1;
        self.line("}");
    }

    /// `} else `
    fn otherwise(&mut self) {
        self.indent -= 1;
        self.start_line();
        self.push("} else ");
    }

    /// The text that `print` writes, taken out of the output again.
    fn capture(&mut self, print: &mut dyn FnMut(&mut Self)) -> String {
        let (length, marks) = (self.out.len(), self.marks.len());
        let comments = std::mem::take(&mut self.comments);
        print(self);
        self.comments = comments;
        self.marks.truncate(marks);
        self.out.split_off(length)
    }

    /// Prints the root file's comments that come before `place`.
    fn carry_comments(&mut self, place: Place) {
        while let [comment, rest @ ..] = self.comments
            && place.file == 0
            && (comment.file != 0 || comment.start < place.start)
        {
            self.comments = rest;
            if comment.file != 0 {
                continue;
            }
            let text = &self.source[comment.span().range()];
            let body = if text.starts_with("/*") { &text[2..text.len() - 2] } else { &text[2..] };
            let follows_code = !self.source[..comment.start as usize]
                .trim_end_matches([' ', '\t'])
                .ends_with('\n');
            let mut trailing = follows_code && self.out.ends_with(";\n");
            // Whatever WGSL takes for the end of a line must not end the comment.
            for line in body.split(|c: char| {
                (c.is_control() && c != '\t') || matches!(c, '\u{2028}' | '\u{2029}')
            }) {
                let line = line.trim().trim_start_matches(['*', '/']).trim_start();
                if line.is_empty() {
                    continue;
                }
                if std::mem::take(&mut trailing) {
                    self.out.pop();
                    self.out += &format!(" // {line}\n");
                } else {
                    self.line(&format!("// {line}"));
                }
            }
        }
    }

    fn ty(&mut self, ty: Type) {
        match ty {
            Type::Numeric(shape) => self.numeric(shape),
            Type::Struct(id) => self.name(self.program.structs[id as usize].name),
            Type::Array(id) => {
                let array = self.program.arrays[id as usize];
                self.push("array<");
                self.ty(array.element);
                self.length(array.length);
                self.push(">");
            }
            Type::Void | Type::Image(_) | Type::Sampler => {
                unreachable!("only variables have these types")
            }
        }
    }

    /// The count of an array type, with its comma.
    fn length(&mut self, length: Length) {
        match length {
            Length::Fixed(count) => self.out += &format!(", {count}"),
            Length::Specialized(size, _) => {
                self.push(", ");
                self.inlining = Some(crate::limits::GLSL_NESTING);
                self.operand(size);
                self.inlining = None;
            }
            Length::Unsized => {}
        }
    }

    fn numeric(&mut self, Numeric { scalar, columns, rows }: Numeric) {
        self.enable_scalar(scalar);
        if rows == 1 {
            return self.push(scalar.wgsl());
        }
        const SHAPES: [[&str; 3]; 4] = [
            ["vec2", "vec3", "vec4"],
            ["mat2x2", "mat2x3", "mat2x4"],
            ["mat3x2", "mat3x3", "mat3x4"],
            ["mat4x2", "mat4x3", "mat4x4"],
        ];
        self.push(SHAPES[columns as usize - 1][rows as usize - 2]);
        self.push(["<bool>", "i", "u", "<i64>", "<u64>", "h", "f", "<f64>"][scalar as usize]);
    }

    fn type_text(&mut self, ty: Type) -> String {
        self.capture(&mut |emitter| emitter.ty(ty))
    }

    /// The name of a generated function or struct. `define` gives its text the first time.
    fn helper(
        &mut self,
        stem: &str,
        key: String,
        define: &mut dyn FnMut(&mut Self, &str) -> String,
    ) -> String {
        if let Some(&name) = self.helpers.get(&key) {
            return self.spelled(name);
        }
        let name = self.fresh(stem);
        self.helpers.insert(key, name);
        let name = self.spelled(name);
        let text = define(self, &name);
        self.helper_text += &format!("\n{text}\n");
        name
    }
}
