//! The typed program that the front end builds and the emitter rewrites and prints.
//!
//! Implicit conversions are explicit here, and builtin functions are already WGSL templates. What
//! depends on the whole program (layouts, atomics, the kinds of textures) is left to the emitter.

use std::borrow::Cow;
use std::collections::HashMap;

use super::error::Place;
use super::lexer::Operator;
use super::names::{Name, Names};
use super::polyfills::Polyfill;
use super::types::{Scalar, Type};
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
    pub uses_subgroups: bool,
    pub uses_derivatives: bool,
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
    /// The [`usage`]s seen so far.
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
    /// The first thing in it that standard WGSL cannot do.
    pub extension: Option<(&'static str, Place)>,
    pub calls: Vec<(Id<Function>, Place)>,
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

impl Program {
    pub fn array_of(&mut self, element: Type, length: Length) -> Type {
        let next = self.arrays.len() as u32;
        let id = *self.array_ids.entry((element, length)).or_insert(next);
        if id == next {
            self.arrays.push(Array { element, length });
        }
        Type::Array(id)
    }

    pub fn array(&self, ty: Type) -> Option<Array> {
        match ty {
            Type::Array(id) => Some(self.arrays[id as usize]),
            _ => None,
        }
    }

    /// The type under all of a type's array dimensions.
    pub fn innermost(&self, mut ty: Type) -> Type {
        while let Type::Array(id) = ty {
            ty = self.arrays[id as usize].element;
        }
        ty
    }

    /// The element type and count of a vector, matrix or array of fixed length.
    pub fn elements(&self, ty: Type) -> Option<(Type, u32)> {
        match ty {
            Type::Numeric(shape) if shape.is_matrix() => {
                Some((Type::vector(shape.scalar, shape.rows), shape.columns.into()))
            }
            Type::Numeric(shape) if !shape.is_scalar() => {
                Some((Type::vector(shape.scalar, 1), shape.rows.into()))
            }
            _ => match self.array(ty)? {
                Array { element, length: Length::Fixed(count) } => Some((element, count)),
                _ => None,
            },
        }
    }

    pub fn members(&self, ty: Type) -> &[Member] {
        match ty {
            Type::Struct(id) => &self.structs[id as usize].members,
            _ => &[],
        }
    }

    /// A type as GLSL spells it.
    pub fn describe(&self, mut ty: Type) -> String {
        let mut dimensions = String::new();
        while let Some(array) = self.array(ty) {
            dimensions += &match array.length {
                Length::Fixed(count) | Length::Specialized(_, count) => format!("[{count}]"),
                Length::Unsized => "[]".into(),
            };
            ty = array.element;
        }
        let name = match ty {
            Type::Numeric(numeric) => numeric.glsl(),
            Type::Struct(id) => self.names.text(self.structs[id as usize].name).into(),
            Type::Image(image) => image.glsl(),
            Type::Sampler => "sampler".into(),
            Type::Void | Type::Array(_) => "void".into(),
        };
        name + &dimensions
    }

    /// The expression that a member, element or swizzle is taken from.
    pub fn base(&self, id: ExprId) -> Option<ExprId> {
        match self.exprs[id].kind {
            ExprKind::Member(base, _) | ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) => {
                Some(base)
            }
            _ => None,
        }
    }

    /// The variable that an expression is a part of.
    pub fn root(&self, mut id: ExprId) -> Option<Id<Variable>> {
        while let Some(base) = self.base(id) {
            id = base;
        }
        match self.exprs[id].kind {
            ExprKind::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    /// Whether printing an expression twice costs nothing.
    pub fn is_simple(&self, id: ExprId) -> bool {
        match self.exprs[id].kind {
            ExprKind::Literal { .. } | ExprKind::Variable(_) => true,
            ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => self.is_simple(base),
            _ => self.exprs[id].ty.is_opaque(),
        }
    }

    pub fn leader(&self, mut variable: Id<Variable>) -> Id<Variable> {
        while let Some(next) = self.variables[variable].leader {
            variable = next;
        }
        variable
    }

    pub fn value(&self, id: ExprId) -> Option<Value> {
        let value = self.exprs[id].value?;
        Some(self.values[value])
    }

    /// The value of a constant integer that no specialisation can change.
    pub fn integer(&self, id: ExprId) -> Option<i128> {
        let fixed = self.exprs[id].flags & flag::SPECIALIZED == 0;
        if fixed { Some(self.value(id)?[0].integer()) } else { None }
    }

    pub fn is_output(&self, callee: Callee, position: usize) -> bool {
        self.direction(callee, position) != Direction::In
    }

    pub fn direction(&self, callee: Callee, position: usize) -> Direction {
        match callee {
            Callee::Polyfill(polyfill) if position >= polyfill.inputs => Direction::Out,
            Callee::Polyfill(_) | Callee::Builtin(_) => Direction::In,
            Callee::Function(id) => {
                match self.variables[self.functions[id].parameters[position]].storage {
                    Storage::Parameter(direction) => direction,
                    _ => Direction::In,
                }
            }
        }
    }

    /// Whether an `out` argument can be the callee's pointer itself. GLSL copies in and out, which
    /// cannot be told from that when the argument is a whole local that nothing else in the call writes.
    pub fn passes_directly(&self, callee: Callee, arguments: &[ExprId], position: usize) -> bool {
        let ExprKind::Variable(id) = self.exprs[arguments[position]].kind else { return false };
        let variable = &self.variables[id];
        let interferes = |(other, &argument): (usize, &ExprId)| {
            other != position
                && (self.exprs[argument].flags & flag::EFFECTS != 0
                    || (self.is_output(callee, other) && self.root(argument) == Some(id)))
        };
        matches!(variable.storage, Storage::Local | Storage::Parameter(_))
            && variable.ty == self.parameter_type(callee, arguments, position)
            && !arguments.iter().enumerate().any(interferes)
    }

    pub fn parameter_type(&self, callee: Callee, arguments: &[ExprId], position: usize) -> Type {
        match callee {
            Callee::Function(id) => self.variables[self.functions[id].parameters[position]].ty,
            Callee::Polyfill(_) | Callee::Builtin(_) => self.exprs[arguments[position]].ty,
        }
    }

    pub fn add_variable(
        &mut self,
        name: Name,
        ty: Type,
        storage: Storage,
        place: Place,
    ) -> Id<Variable> {
        self.variables.push(Variable {
            name,
            ty,
            storage,
            place,
            qualifiers: Qualifiers::default(),
            initializer: None,
            flags: flag::DYNAMIC,
            usage: 0,
            builtin: None,
            leader: None,
            clause: 0,
            sampler_name: Name::NONE,
            extent: 0,
        });
        Id::new(self.variables.len() - 1)
    }

    /// Adds a node with `flags` and those of its `operands`.
    pub fn add(
        &mut self,
        kind: ExprKind,
        ty: Type,
        mut flags: u8,
        operands: &[ExprId],
        place: Place,
    ) -> ExprId {
        let mut depth = 0;
        for &operand in operands {
            let operand = &self.exprs[operand];
            flags |= operand.flags;
            depth = if operand.depth > depth { operand.depth } else { depth };
        }
        self.exprs.push(Expr {
            kind,
            ty,
            flags,
            depth: depth.saturating_add(1),
            value: None,
            place,
        })
    }

    pub fn read(&mut self, id: Id<Variable>, place: Place) -> ExprId {
        let variable = &self.variables[id];
        let value = match variable.initializer {
            Some(initializer) if variable.flags & flag::VARYING == 0 => {
                self.exprs[initializer].value
            }
            _ => None,
        };
        let (ty, flags) = (variable.ty, variable.flags);
        self.exprs.push(Expr { kind: ExprKind::Variable(id), ty, flags, depth: 1, value, place })
    }

    pub fn literal(&mut self, ty: Type, value: Value, place: Place) -> ExprId {
        // WGSL has no constant infinity or NaN.
        let finite = value[0].is_finite()
            && value[1].is_finite()
            && value[2].is_finite()
            && value[3].is_finite();
        let flags = if finite { 0 } else { flag::RUNTIME };
        let (kind, value) =
            (ExprKind::Literal { hexadecimal: false }, Some(self.values.push(value)));
        self.exprs.push(Expr { kind, ty, flags, depth: 1, value, place })
    }

    pub fn number(&mut self, scalar: Scalar, number: i128, place: Place) -> ExprId {
        let number = super::value::Number::Integer(number).to(scalar);
        self.literal(Type::vector(scalar, 1), [number; 4], place)
    }
}
