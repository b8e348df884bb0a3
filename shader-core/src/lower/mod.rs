//! Gives a checked module its meaning in SPIR-V.
//!
//! There is no intermediate form. Each function that an entry point reaches is walked once, and each
//! expression is a loop over its nodes that writes words as it goes. A node gives an [`Operand`]:
//! a value, or a place in memory. Errors are sticky: the first is kept, and work winds down.

mod atomic;
mod binding_array;
mod builtin;
mod bytes;
mod call;
mod constant;
mod convert;
mod counter;
mod debug;
mod discard;
mod emit;
mod entry;
mod expression;
mod global;
mod interface;
mod local;
mod loops;
mod memory;
mod operator;
mod overrides;
mod overwritten;
mod place;
mod ray_query;
mod statement;
mod transform;
mod types;
mod workgroup;

use crate::base::{Arena, zeroed};
use crate::eval::Constants;
use crate::options::SpirvOptions;
use crate::pipeline::Pipeline;
use crate::sema::Model;
use crate::sema::model::EntryPoint;
use crate::source::{Diagnostic, Span};
use crate::spirv::{Builder, Id, IdMap};
use crate::syntax::ast::Ast;
use crate::types::Types;
use place::{Handle, Operand, Place};

/// Compiles the entry points of a pipeline to one module.
pub fn lower(pipeline: &Pipeline, options: &SpirvOptions) -> Result<Vec<u32>, Box<Diagnostic>> {
    let mut lowerer = Lowerer::new(pipeline, options);
    lowerer.module();
    if let Some(error) = lowerer.error {
        return Err(error);
    }
    let span = lowerer.span;
    lowerer.b.finish().map_err(|limit| {
        let message = format!("the shader is too large for SPIR-V, whose limit is {limit}");
        Box::new(Diagnostic::error(span, message))
    })
}

/// The state of lowering one module. Each file of this folder adds the methods for one topic.
struct Lowerer<'a> {
    b: Builder,
    model: &'a Model,
    ast: &'a Ast,
    types: &'a Types,
    constants: &'a Constants,
    pipeline: &'a Pipeline<'a>,
    options: &'a SpirvOptions,
    error: Option<Box<Diagnostic>>,
    /// The statement or declaration being lowered.
    span: Span,

    type_table: types::TypeTable,
    constant_table: constant::ConstantTable,
    /// The complement of the greatest value that an integer can have, read as unsigned.
    maxima: IdMap,
    /// The ids decorated `NonUniform`, if there are any.
    non_uniform: Option<IdMap>,
    overrides: overrides::Overrides,
    /// Whether operations are being written as specialisation constants.
    specializing: bool,
    /// By `GlobalId`.
    globals: Box<[Operand]>,
    transformed: transform::Variables,
    /// Private variables that the shader did not declare.
    internal_variables: Vec<Id>,
    barriers: global::Barriers,
    instances: call::Instances,
    discards: discard::Discards,
    /// By `FileId`: the `OpString` of each embedded file.
    file_names: Vec<Id>,

    /// The entry point whose own function is being lowered.
    entry: Option<&'a EntryPoint>,
    workgroup_size: [Id; 3],
    interface: interface::Interface,

    /// By `ExprId`, for the nodes that are not constant.
    operands: Box<[Operand]>,
    locals: local::Locals,
    /// Those of the globals, and then those of the function being lowered.
    places: Arena<Place>,
    /// The runtime-sized arrays whose length this function has read.
    lengths: Vec<place::RuntimeLength>,
    flow: statement::Flow,
    /// Scratch space for lists of operands.
    stack: Arena<u32>,
}

impl<'a> Lowerer<'a> {
    fn new(pipeline: &'a Pipeline<'a>, options: &'a SpirvOptions) -> Self {
        let model = pipeline.model;
        let ids = model.ast.exprs.len() + 24;
        Lowerer {
            b: Builder::new(options.version, ids),
            model,
            ast: &model.ast,
            types: &model.types,
            constants: &pipeline.constants,
            pipeline,
            options,
            error: None,
            span: Span::default(),
            type_table: types::TypeTable::new(pipeline, options.version),
            constant_table: constant::ConstantTable::new(pipeline.constants.values.len()),
            maxima: IdMap::with_capacity(ids),
            non_uniform: None,
            overrides: overrides::Overrides::new(model),
            specializing: false,
            globals: zeroed(model.globals.len()),
            transformed: transform::Variables::default(),
            internal_variables: Vec::new(),
            barriers: global::Barriers::default(),
            instances: call::Instances::new(model.functions.len()),
            discards: discard::Discards::new(pipeline),
            file_names: Vec::new(),
            entry: None,
            workgroup_size: [0; 3],
            interface: interface::Interface::default(),
            operands: zeroed(model.ast.exprs.len()),
            locals: local::Locals::new(model.ast.locals.len()),
            places: Arena::with_capacity(ids.min(4096) / 16 + ids.min(32)),
            lengths: Vec::new(),
            flow: statement::Flow::default(),
            stack: Arena::default(),
        }
    }

    #[cold]
    fn fail(&mut self, error: Diagnostic) {
        self.error.get_or_insert(Box::new(error));
    }

    /// Whether the outcome is already an error.
    #[inline(always)]
    fn has_failed(&self) -> bool {
        self.error.is_some() || self.b.is_full()
    }
}
