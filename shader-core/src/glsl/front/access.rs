//! Members, swizzles and indices, and assignment to them.

use super::Front;
use crate::glsl::Stage;
use crate::glsl::error::{Error, Place, Result};
use crate::glsl::lexer::{Kind, Operator};
use crate::glsl::tree::{AssignForm, Direction, ExprId, ExprKind, Length, Storage, flag, usage};
use crate::glsl::types::{Scalar, Type};

impl Front<'_> {
    /// What follows a dot.
    pub(super) fn selection(&mut self, base: ExprId, start: Place) -> Result<ExprId> {
        let token = self.tokens[self.at];
        self.expect(Kind::Identifier, "a member's name")?;
        if self.sees(Kind::OpenParen) && self.text(token.name) == "length" {
            self.at += 1;
            self.expect(Kind::CloseParen, "`)`")?;
            return self.length(base, self.since(start));
        }
        let (ty, place) = (self.ty(base), self.since(start));
        if let Type::Struct(id) = ty
            && let Some(&index) = self.member_indices.get(&(id, token.name))
        {
            return Ok(self.member(base, index, place));
        }
        let text = self.text(token.name);
        if let Some(components) =
            ty.lanes().and_then(|shape| swizzle_components(text.as_bytes(), shape.rows))
        {
            return Ok(self.swizzle(base, &components[..text.len()], place));
        }
        let what = if ty.lanes().is_some() { "components" } else { "member" };
        let error =
            Error::new(token.place, format!("`{}` has no {what} `{text}`", self.describe(base)));
        let members = self.program.members(ty).iter().map(|member| self.text(member.name));
        Err(error.suggest(text, members))
    }

    fn length(&mut self, base: ExprId, place: Place) -> Result<ExprId> {
        let ty = self.ty(base);
        if let Some((_, count)) = self.program.elements(ty) {
            return Ok(self.program.number(Scalar::Int, count.into(), place));
        }
        match (self.program.array(ty).map(|array| array.length), self.program.exprs[base].kind) {
            (Some(Length::Specialized(size, _)), _) => {
                let copy = self.program.exprs.push(self.program.exprs[size]);
                Ok(self.cast(copy, Scalar::Int))
            }
            (Some(_), ExprKind::Member(..)) => Ok(self.template(
                "i32(arrayLength(@0))".into(),
                Type::INT,
                flag::DYNAMIC,
                &[base],
                place,
            )),
            _ => Err(Error::new(place, format!("`{}` has no `length()`", self.describe(base)))),
        }
    }

    pub(super) fn member(&mut self, base: ExprId, index: u32, place: Place) -> ExprId {
        let ty = self.program.members(self.ty(base))[index as usize].ty;
        let expr = self.program.add(ExprKind::Member(base, index), ty, 0, &[base], place);
        self.program.exprs[expr].value =
            self.part(expr).and_then(|part| self.program.exprs[part].value);
        expr
    }

    /// The expression that a constant's member or element was initialised with.
    fn part(&self, mut expr: ExprId) -> Option<ExprId> {
        let program = &*self.program;
        let mut path = Vec::new();
        while self.flags(expr) & flag::VARYING == 0 {
            expr = match program.exprs[expr].kind {
                ExprKind::Member(base, index) => {
                    path.push(index as usize);
                    base
                }
                ExprKind::Index(base, index) if program.array(self.ty(base)).is_some() => {
                    path.push(program.value(index)?[0].integer() as usize);
                    base
                }
                _ if path.is_empty() => return Some(expr),
                ExprKind::Variable(id) => program.variables[id].initializer?,
                ExprKind::Construct(parts) => {
                    program.arguments[parts.at(path.pop().filter(|&index| index < parts.len())?)]
                }
                _ => return None,
            };
        }
        None
    }

    pub(super) fn swizzle(&mut self, mut base: ExprId, selected: &[u8], place: Place) -> ExprId {
        let Type::Numeric(shape) = self.ty(base) else {
            unreachable!("only numbers have components")
        };
        let count = selected.len();
        if shape.is_scalar() {
            return self.splat(base, count as u8);
        }
        let mut components = [selected[0]; 4];
        components[..count].copy_from_slice(selected);
        if let ExprKind::Swizzle(inner, outer) = self.program.exprs[base].kind {
            (base, components) = (inner, components.map(|component| outer[component as usize]));
        }
        let ty = Type::vector(shape.scalar, count as u8);
        let expr = self.program.add(ExprKind::Swizzle(base, components), ty, 0, &[base], place);
        if let Some(value) = self.program.value(base) {
            let value = components.map(|component| value[component as usize]);
            self.program.exprs[expr].value = Some(self.program.values.push(value));
        }
        expr
    }

    pub(super) fn index(
        &mut self,
        base: ExprId,
        mut index: ExprId,
        place: Place,
    ) -> Result<ExprId> {
        let ty = self.ty(base);
        let (element, count) = match (self.program.elements(ty), self.program.array(ty)) {
            (Some((element, count)), _) => (element, count),
            (_, Some(array)) => (array.element, u32::MAX),
            _ => {
                return Err(Error::new(
                    place,
                    format!("`{}` cannot be indexed", self.describe(base)),
                ));
            }
        };
        if !matches!(self.ty(index), Type::INT | Type::UINT) {
            let message =
                format!("an index must be an `int` or a `uint`, found `{}`", self.describe(index));
            return Err(Error::new(self.place_of(index), message));
        }
        let (mut flags, mut extent) = (flag::GUARDED, u32::MAX);
        if let Some(position) = self.program.integer(index) {
            if position < 0 || position >= count.into() {
                let message = format!("the index {position} is outside `{}`", self.describe(base));
                return Err(Error::new(self.place_of(index), message));
            }
            if ty.lanes().is_some() {
                return Ok(self.swizzle(base, &[position as u8], place));
            }
            extent = (position as u32).saturating_add(1);
            flags = if count == u32::MAX { flags } else { 0 };
        } else if let Some([default, ..]) = self.program.value(index)
            && !(0..count.into()).contains(&default.integer())
        {
            // A test of the same specialisation constant may guard it.
            index = self.at_run_time(index);
        }
        if let ExprKind::Variable(id) = self.program.exprs[base].kind {
            self.program.variables[id].extent = self.program.variables[id].extent.max(extent);
        }
        // Places may be printed more than once, so an index with effects is worked out before.
        if self.flags(index) & flag::EFFECTS != 0 {
            flags |= flag::STATEMENTS;
        }
        let expr =
            self.program.add(ExprKind::Index(base, index), element, flags, &[base, index], place);
        if self.program.array(ty).is_some() {
            self.program.exprs[expr].value =
                self.part(expr).and_then(|part| self.program.exprs[part].value);
        }
        Ok(expr)
    }

    pub(super) fn assign(
        &mut self,
        target: ExprId,
        operator: Option<Operator>,
        value: ExprId,
        place: Place,
    ) -> Result<ExprId> {
        let mut flags = self.write(target)?;
        let (value, form) = match operator {
            None => (value, AssignForm::Plain),
            Some(operator) => {
                let read = self.program.exprs.push(self.program.exprs[target]);
                (self.binary(operator, read, value)?, AssignForm::Compound(read))
            }
        };
        let ty = self.ty(target);
        let value = self.convert(value, ty)?;
        flags |= flag::STATEMENTS;
        Ok(self.program.add(
            ExprKind::Assign { target, value, form },
            ty,
            flags,
            &[target, value],
            place,
        ))
    }

    /// `++` or `--`.
    pub(super) fn step(
        &mut self,
        target: ExprId,
        kind: Kind,
        postfix: bool,
        place: Place,
    ) -> Result<ExprId> {
        let Some(shape) = self.ty(target).numeric().filter(|shape| shape.scalar != Scalar::Bool)
        else {
            return Err(Error::new(
                place,
                format!("`++` and `--` need a number, found `{}`", self.describe(target)),
            ));
        };
        let one = self.program.number(shape.scalar, 1, place);
        let operator = if kind == Kind::Increment { Operator::Add } else { Operator::Subtract };
        let expr = self.assign(target, Some(operator), one, place)?;
        if let ExprKind::Assign { form, .. } = &mut self.program.exprs[expr].kind
            && let (AssignForm::Compound(read), true) = (*form, postfix)
        {
            *form = AssignForm::Postfix(read);
        }
        Ok(expr)
    }

    /// Checks that `target` can be written and records that it is. Returns the flags of a write.
    pub(super) fn write(&mut self, target: ExprId) -> Result<u8> {
        let place = self.place_of(target);
        let Some(id) = self.program.root(target) else {
            return Err(Error::new(place, "only a variable, or a part of one, can be written"));
        };
        self.require_value_type(self.ty(target), place)?;
        let readonly_member = self.check_path(target)?;
        let variable = &self.program.variables[id];
        let obstacle = match variable.storage {
            _ if variable.qualifiers.constant => Some("a constant"),
            _ if variable.qualifiers.readonly || readonly_member => Some("`readonly`"),
            Storage::Input => Some("an input"),
            Storage::Uniform | Storage::PushConstant | Storage::Handle => Some("a `uniform`"),
            _ => None,
        };
        if let Some(obstacle) = obstacle {
            let error =
                Error::new(place, format!("this cannot be written, because it is {obstacle}"));
            return Err(if variable.builtin.is_some() {
                error
            } else {
                error.related(variable.place, "declared here")
            });
        }
        if !matches!(variable.storage, Storage::Local | Storage::Parameter(Direction::In)) {
            self.note_effect();
        }
        if self.stage == Stage::Vertex && self.program.variables[id].storage == Storage::Buffer {
            self.note_extension("writing to a buffer in a vertex shader", place);
        }
        self.note_usage(id, usage::WRITTEN);
        Ok(flag::DYNAMIC | flag::EFFECTS | flag::GUARDED)
    }

    /// Checks the swizzles on the way to a written place, and says whether a member is `readonly`.
    fn check_path(&self, mut part: ExprId) -> Result<bool> {
        let mut readonly = false;
        while let Some(base) = self.program.base(part) {
            let expr = &self.program.exprs[part];
            match (expr.kind, self.program.exprs[base].kind) {
                (ExprKind::Member(_, index), _) => {
                    readonly |=
                        self.program.members(self.ty(base))[index as usize].qualifiers.readonly;
                }
                (ExprKind::Swizzle(_, components), _) => {
                    let count = expr.ty.lanes().map_or(1, |shape| shape.rows as usize);
                    if (1..count).any(|at| components[..at].contains(&components[at])) {
                        return Err(Error::new(
                            expr.place,
                            "a swizzle that is written cannot repeat a component",
                        ));
                    }
                }
                (ExprKind::Index(..), ExprKind::Swizzle(..)) => {
                    return Err(Error::unsupported(
                        expr.place,
                        "writing to a swizzle through a variable index",
                    ));
                }
                _ => {}
            }
            part = base;
        }
        Ok(readonly)
    }

    /// Checks that a value of this type can be copied.
    pub(super) fn require_value_type(&self, ty: Type, place: Place) -> Result<()> {
        match self.program.innermost(ty) {
            Type::Image(_) | Type::Sampler => {}
            Type::Struct(id) if self.program.structs[id as usize].is_block => {}
            _ => return self.require_sized(ty, false, place),
        }
        Err(Error::new(
            place,
            format!("`{}` can only be accessed, not copied or compared", self.program.describe(ty)),
        ))
    }
}

fn swizzle_components(text: &[u8], available: u8) -> Option<[u8; 4]> {
    let mut components = [0; 4];
    let mut sets = 0u8;
    let mut at = 0;
    while at < text.len() {
        let (set, component) = match text[at] {
            b'x' => (1, 0),
            b'y' => (1, 1),
            b'z' => (1, 2),
            b'w' => (1, 3),
            b'r' => (2, 0),
            b'g' => (2, 1),
            b'b' => (2, 2),
            b'a' => (2, 3),
            b's' => (4, 0),
            b't' => (4, 1),
            b'p' => (4, 2),
            b'q' => (4, 3),
            _ => return None,
        };
        if at == 4 || component >= available {
            return None;
        }
        (components[at], sets, at) = (component, sets | set, at + 1);
    }
    sets.is_power_of_two().then_some(components)
}
