//! Adds to a [`Program`], and answers questions about it.

use super::{
    Array, Callee, Direction, Expr, ExprId, ExprKind, Length, Member, Program, Qualifiers, Storage,
    Variable, flag,
};
use crate::base::Id;
use crate::glsl::error::Place;
use crate::glsl::names::Name;
use crate::glsl::types::{Scalar, Type};
use crate::glsl::value::{Number, Value};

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
        let number = Number::Integer(number).to(scalar);
        self.literal(Type::vector(scalar, 1), [number; 4], place)
    }
}
