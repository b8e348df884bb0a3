//! Checks a syntax tree against the shader-creation rules, and describes it as a [`Model`].
//!
//! Declarations are checked in dependency order, each once. What has an error gets `TypeId::ERROR`,
//! and nothing more is reported about what uses it, so every error that is reported stands alone.

mod access;
mod address_space;
mod alias;
mod attribute;
mod behaviour;
mod call;
mod dialect;
mod entry_point;
mod expression;
pub mod fold;
mod function;
mod interface;
mod io;
pub mod model;
mod name;
mod order;
mod overrides;
mod reach;
mod report;
mod statement;
mod structure;
mod type_expr;
mod uniformity;
mod value;
mod variable;

pub use entry_point::{check_subgroup_size, check_workgroup_size};
pub use model::Model;
pub use type_expr::check_length;

use crate::base::{Arena, BitSet, Ids, filled};
use crate::eval::{ConstId, Constants};
use crate::lang::Extensions;
use crate::options::{Dialect, Options};
use crate::source::{Diagnostic, Source};
use crate::syntax::ast::{Ast, DeclId, DeclKind};
use crate::types::{TypeId, Types};
use model::*;
use std::collections::HashMap;

/// Parses and checks a module.
pub fn analyse(source: Source, options: &Options) -> Model {
    let (ast, diagnostics) = crate::syntax::parse(source.text());
    let mut checker = Checker::new(&source, &ast, options, diagnostics);
    checker.module();
    let diagnostics = checker.take_diagnostics();
    Model {
        is_valid: checker.errors == 0,
        has_dialect: checker.dialect == Dialect::Wgpu || checker.is_translated,
        diagnostics,
        types: checker.types,
        constants: checker.constants,
        exprs: checker.exprs,
        locals: checker.locals,
        loops: checker.flow.loops,
        globals: checker.globals,
        overrides: checker.overrides,
        consts: checker.consts,
        functions: checker.functions,
        entry_points: checker.entry_points,
        override_sizes: checker.override_sizes,
        late_operands: checker.late_operands,
        ast,
        source,
    }
}

/// The fields down to `diagnostics` become those of the [`Model`].
struct Checker<'a> {
    ast: &'a Ast,
    types: Types,
    constants: Constants,
    exprs: Box<[ExprInfo]>,
    locals: Box<[LocalInfo]>,
    globals: Vec<Global>,
    overrides: Vec<Override>,
    consts: Vec<NamedConstant>,
    functions: Vec<Function>,
    entry_points: Vec<EntryPoint>,
    override_sizes: Vec<OverrideSize>,
    late_operands: Vec<LateOperand>,
    diagnostics: Vec<Diagnostic>,

    source: &'a Source,
    text: &'a str,
    dialect: Dialect,
    binding_counts: &'a [(String, u32)],
    is_translated: bool,
    errors: usize,
    /// Whether an interface attribute had an error, and so may seem to be missing.
    has_broken_io: bool,
    /// Those enabled, and those whose absence has been reported.
    extensions: Extensions,

    /// By `DeclId`.
    declared: Box<[DeclState]>,
    uses: name::Uses,
    /// By `DeclId`: the overrides that the type of an alias names. Empty until one names any.
    alias_overrides: Vec<Ids<Override>>,
    /// The index in `override_sizes` of each length that is just the name of an override.
    named_sizes: HashMap<u64, usize>,
    /// By `FunctionId`.
    facts: Vec<function::Facts>,
    body: statement::Body,
    flow: behaviour::Flow,
    skip: expression::Skip,
    /// The targets of assignments, by `ExprId`.
    assigned: BitSet,
    argument_types: Arena<TypeId>,
    argument_values: Arena<ConstId>,
}

#[derive(Clone, Copy)]
struct DeclState {
    meaning: Declared,
    /// The last declaration that named it.
    last_user: Option<DeclId>,
}

/// What a module-scope name stands for.
#[derive(Clone, Copy)]
enum Declared {
    Unvisited,
    /// What it uses is being checked. It is at this index of the path that led there.
    Open(u32),
    /// It has an error.
    Unknown,
    Type(TypeId),
    Const(ConstId),
    Override(OverrideId),
    Global(GlobalId),
    Function(FunctionId),
}

impl<'a> Checker<'a> {
    fn new(
        source: &'a Source,
        ast: &'a Ast,
        options: &'a Options,
        diagnostics: Vec<Diagnostic>,
    ) -> Self {
        let (mut variables, mut consts, mut functions, mut with_attributes) = (0, 0, 0, 0);
        for decl in ast.decls.as_slice() {
            match decl.kind {
                DeclKind::Var(_) => variables += 1,
                DeclKind::Const(_) => consts += 1,
                DeclKind::Function(_) => {
                    functions += 1;
                    with_attributes += !decl.attributes.is_empty() as usize;
                }
                _ => {}
            }
        }
        Checker {
            ast,
            types: Types::default(),
            constants: Constants::for_expressions(ast.exprs.len()),
            exprs: filled(expression::UNKNOWN, ast.exprs.len()),
            locals: filled(LocalInfo::UNUSED, ast.locals.len()),
            globals: Vec::with_capacity(variables),
            overrides: Vec::new(),
            consts: Vec::with_capacity(consts),
            functions: Vec::with_capacity(functions),
            entry_points: Vec::with_capacity(with_attributes),
            override_sizes: Vec::new(),
            late_operands: Vec::new(),
            errors: report::count_errors(&diagnostics),
            has_broken_io: false,
            diagnostics,
            source,
            text: source.text(),
            dialect: options.dialect,
            binding_counts: &options.binding_counts,
            is_translated: source.is_translated(),
            extensions: ast.extensions,

            declared: filled(
                DeclState { meaning: Declared::Unvisited, last_user: None },
                ast.decls.len(),
            ),
            uses: name::Uses::new(DeclId::new(0)),
            alias_overrides: Vec::new(),
            named_sizes: HashMap::new(),
            facts: Vec::with_capacity(functions),
            body: statement::Body::default(),
            flow: behaviour::Flow::new(ast),
            skip: expression::Skip::default(),
            assigned: BitSet::new(ast.exprs.len()),
            argument_types: Arena::default(),
            argument_values: Arena::default(),
        }
    }

    fn module(&mut self) {
        self.types.is_translated = self.is_translated;
        self.imply_extensions();
        self.declarations();
        self.number_overrides();
        self.finish_entry_points();
        // These analyses need every function whole.
        if self.errors == 0 {
            self.check_aliasing();
            if !self.is_translated {
                self.check_uniformity();
            }
        }
    }

    fn declaration(&mut self, id: DeclId) -> Declared {
        let decl = &self.ast.decls[id];
        self.uses = name::Uses::new(id);
        match decl.kind {
            DeclKind::Function(function) => self.function(id, function),
            DeclKind::Struct(members) => self.structure(decl, members),
            DeclKind::Var(definition) => self.global(id, definition),
            DeclKind::Const(definition) => self.module_const(id, definition),
            DeclKind::Override(definition) => self.override_declaration(id, definition),
            DeclKind::Alias(tree) => {
                self.allow_attributes(decl.attributes, &[], "an alias");
                let ty = self.type_tree(tree);
                if !self.uses.overrides.is_empty() {
                    self.alias_overrides.resize_with(self.ast.decls.len(), Ids::default);
                    self.alias_overrides[id.index()] = std::mem::take(&mut self.uses.overrides);
                }
                Declared::Type(ty)
            }
            DeclKind::ConstAssert(tree) => {
                self.allow_attributes(decl.attributes, &[], "an assertion");
                self.const_assert(tree);
                Declared::Unknown
            }
            DeclKind::Broken => Declared::Unknown,
        }
    }
}
