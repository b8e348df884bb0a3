//! The typed program that the front end builds and the emitter rewrites and prints.
//!
//! Implicit conversions are explicit here, and builtin functions are already WGSL templates. What
//! depends on the whole program (layouts, atomics, the kinds of textures) is left to the emitter.

mod program;

use std::borrow::Cow;
use std::collections::HashMap;

use super::error::Place;
use super::lexer::Operator;
use super::names::{Name, Names};
use super::polyfills::Polyfill;
use super::types::Type;
use super::value::Value;
use crate::base::{Arena, Id, List};
use crate::lang::TexelFormat;

pub type ExprId = Id<Expr>;
pub type Arguments = List<ExprId>;

#[derive(Default)]
pub struct Program {
    pub names: Names,
    pub exprs: Arena<Expr>,
    pub arguments: Arena<ExprId>,
    pub values: Arena<Value>,
    pub templates: Vec<Cow<'static, str>>,
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    pub structs: Vec<Struct>,
    pub arrays: Vec<Array>,
    array_ids: HashMap<(Type, Length), u32>,
    /// In the order of the source.
    pub items: Vec<Item>,
    pub main: Option<Id<Function>>,
    pub workgroup_size: [Option<ExprId>; 3],
    pub early_fragment_tests: bool,
    /// The depth mode that a redeclaration of `gl_FragDepth` promises.
    pub depth_mode: Option<&'static str>,
    /// These and the variables' [`usage`] count only the functions that `main` reaches.
    pub uses_subgroups: bool,
    pub uses_derivatives: bool,
    pub writes_images: bool,
    pub discards: bool,
    pub has_loops: bool,
    /// Whether floating-point operations must not be fused or reordered.
    pub is_precise: bool,
    /// The first thing that standard WGSL cannot do.
    pub extension: Option<(&'static str, Place)>,
}

#[derive(Clone, Copy)]
pub enum Item {
    Struct(u32),
    Variable(Id<Variable>),
    Function(Id<Function>),
}

#[derive(Clone, Copy)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    /// The union of the [`flag`]s of this node and all below it.
    pub flags: u8,
    /// How deep a walk recurses, given that it loops over the left operands of binary operators.
    pub depth: u16,
    pub value: Option<Id<Value>>,
    pub place: Place,
}

pub mod flag {
    /// Not a constant expression of GLSL.
    pub const VARYING: u8 = 1;
    /// Neither a const-expression nor an override-expression of WGSL.
    pub const RUNTIME: u8 = 2;
    /// Depends on a specialisation constant.
    pub const SPECIALIZED: u8 = 4;
    /// Writes memory.
    pub const EFFECTS: u8 = 8;
    /// Cannot be printed as one WGSL expression.
    pub const STATEMENTS: u8 = 16;
    /// Must not be evaluated when GLSL would skip it.
    pub const GUARDED: u8 = 32;
    pub const DYNAMIC: u8 = VARYING | RUNTIME;
}

#[derive(Clone, Copy)]
pub enum ExprKind {
    /// The node's value.
    Literal {
        hexadecimal: bool,
    },
    Variable(Id<Variable>),
    Member(ExprId, u32),
    Index(ExprId, ExprId),
    /// As many components as the node's type has.
    Swizzle(ExprId, [u8; 4]),
    Unary(&'static str, ExprId),
    Binary(Operator, ExprId, ExprId),
    /// `==` on matrices, arrays or structs.
    Equal(Arguments),
    /// The node's type applied to arguments that WGSL accepts for it.
    Construct(Arguments),
    /// An index into `Program::templates`. In the text, with `N` an argument's hexadecimal number:
    /// `$N` is the argument, `#N` the same as an operand, `@N` its address, `~N` its sampler, and
    /// `$T` the node's type.
    Template(u32, Arguments),
    Call(Callee, Arguments),
    /// A texture and a sampler.
    Combine(ExprId, ExprId),
    Conditional(ExprId, ExprId, ExprId),
    Assign {
        target: ExprId,
        value: ExprId,
        form: AssignForm,
    },
    Sequence(Arguments),
    CompareSwap {
        target: ExprId,
        expected: ExprId,
        value: ExprId,
    },
    Barrier(Barrier),
}

#[derive(Clone, Copy)]
pub enum AssignForm {
    Plain,
    /// The value is worked out from this read of the target.
    Compound(ExprId),
    /// The same, and the result is what was read.
    Postfix(ExprId),
}

#[derive(Clone, Copy)]
pub enum Callee {
    Function(Id<Function>),
    Polyfill(&'static Polyfill),
    /// A builtin function of WGSL.
    Builtin(Name),
}

/// `barrier()`, or a memory barrier with the memory that it orders.
#[derive(Clone, Copy)]
pub enum Barrier {
    Control,
    Memory { buffers: bool, images: bool, shared: bool },
}

pub struct Statement {
    pub kind: StatementKind,
    pub place: Place,
}

pub type Block = Vec<Statement>;

pub enum StatementKind {
    Declare(Id<Variable>),
    Expression(ExprId),
    Block(Block),
    If(Vec<(ExprId, Block)>, Option<Block>),
    Switch(ExprId, Vec<Clause>),
    /// `for` and `while`.
    Loop {
        start: Block,
        condition: Option<ExprId>,
        step: Option<ExprId>,
        body: Block,
    },
    DoWhile(Block, ExprId),
    Return(Option<ExprId>),
    Break,
    Continue,
    Discard,
    Demote,
}

#[derive(Default)]
pub struct Clause {
    pub labels: Vec<ExprId>,
    pub is_default: bool,
    pub body: Block,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Storage {
    Local,
    Parameter(Direction),
    Global,
    Specialization(u32),
    Input,
    Output,
    Shared,
    Uniform,
    Buffer,
    PushConstant,
    /// A texture, image or sampler.
    Handle,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Direction {
    In,
    Out,
    InOut,
}

pub struct Variable {
    pub name: Name,
    pub ty: Type,
    pub storage: Storage,
    pub place: Place,
    pub qualifiers: Qualifiers,
    pub initializer: Option<ExprId>,
    /// The flags of an expression that reads it.
    pub flags: u8,
    /// Its [`usage`]s.
    pub usage: u16,
    /// The WGSL builtin value behind a `gl_` variable, and its WGSL type.
    pub builtin: Option<(&'static str, Type)>,
    /// Textures that meet in a parameter need one WGSL type; this leads to the one that holds it.
    pub leader: Option<Id<Variable>>,
    /// The `switch` clause that declares it, counted through the whole program; 0 if none does.
    pub clause: u32,
    /// The name of the sampler that is split from a combined one.
    pub sampler_name: Name,
    /// How many elements its constant indices need; `u32::MAX` once it has any other index.
    pub extent: u32,
}

pub mod usage {
    pub const USED: u16 = 1;
    pub const WRITTEN: u16 = 2;
    /// The variable itself, or its elements, take part in atomic operations.
    pub const ATOMIC: u16 = 4;
    /// Some part of it does.
    pub const HOLDS_ATOMICS: u16 = 8;
    pub const IMAGE_READ: u16 = 16;
    pub const COMPARED: u16 = 32;
    pub const SAMPLED: u16 = 64;
    /// Declared in one clause of a `switch` and used in another.
    pub const CROSSES_CLAUSES: u16 = 128;
    /// A `gl_` variable that is mentioned outside `main`.
    pub const OUTSIDE_MAIN: u16 = 256;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Packing {
    Std140,
    Std430,
    Scalar,
}

/// The qualifiers that outlive a declaration.
#[derive(Clone, Copy, Default)]
pub struct Qualifiers {
    pub constant: bool,
    pub readonly: bool,
    pub writeonly: bool,
    pub coherent: bool,
    pub volatile: bool,
    pub invariant: bool,
    pub interpolation: Option<&'static str>,
    pub sampling: Option<&'static str>,
    pub location: Option<u32>,
    pub index: Option<u32>,
    pub set: u32,
    pub binding: Option<u32>,
    pub offset: Option<u32>,
    pub align: Option<u32>,
    pub packing: Option<Packing>,
    pub row_major: Option<bool>,
    pub format: Option<TexelFormat>,
}

pub struct Function {
    pub name: Name,
    pub place: Place,
    pub parameters: Vec<Id<Variable>>,
    pub result: Type,
    pub body: Option<Block>,
    pub has_effects: bool,

    /// The overload that was declared before this one.
    pub previous: Option<Id<Function>>,
}

pub struct Struct {
    pub name: Name,
    pub place: Place,
    pub members: Vec<Member>,
    pub is_block: bool,
    pub depth: usize,
}

#[derive(Clone, Copy)]
pub struct Member {
    pub name: Name,
    pub ty: Type,
    pub place: Place,
    pub qualifiers: Qualifiers,
    pub atomic: bool,
}

#[derive(Clone, Copy)]
pub struct Array {
    pub element: Type,
    pub length: Length,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Length {
    Fixed(u32),
    /// An expression over specialisation constants, and its value under their defaults.
    Specialized(ExprId, u32),
    Unsized,
}
