//! Types calls of builtin functions: those of the table, matrix functions, atomics and barriers.

use super::library::{self, Row, Spelling};
use super::{Front, Meaning};
use crate::glsl::error::{Error, Place, Result};
use crate::glsl::lexer::{Kind, Operator};
use crate::glsl::names::Name;
use crate::glsl::tree::{Barrier, Callee, ExprId, ExprKind, Storage, flag, usage};
use crate::glsl::types::{Scalar, Type};
use crate::glsl::value;
use crate::glsl::{Stage, polyfills};

impl Front<'_> {
    /// Refuses `debugPrintfEXT` before its string is taken for a syntax error.
    pub(super) fn refuse_function(&self, name: Name, place: Place) -> Result<()> {
        let unknown = matches!(self.bindings[name.index()].meaning, Meaning::None);
        if unknown && self.kind_ahead(1) == Kind::String {
            self.refuse(name, place)
        } else {
            Ok(())
        }
    }

    fn refuse(&self, name: Name, place: Place) -> Result<()> {
        match library::refused(self.text(name)) {
            Some(feature) => {
                Err(Error::unsupported(place, &format!("`{}` ({feature})", self.text(name))))
            }
            None => Ok(()),
        }
    }

    /// Calls the builtin function `name`, if there is one.
    pub(super) fn builtin(
        &mut self,
        name: Name,
        arguments: &[ExprId],
        place: Place,
    ) -> Result<Option<ExprId>> {
        let text = self.program.names.text(name).as_bytes();
        let rows = library::rows(text);
        let memory = |buffers, images, shared| Barrier::Memory { buffers, images, shared };
        let expr = match (text, arguments) {
            _ if !rows.is_empty() => self.tabled(name, rows, arguments, place)?,
            (
                b"transpose" | b"determinant" | b"inverse" | b"matrixCompMult" | b"outerProduct",
                _,
            ) => self.matrix_function(name, arguments, place)?,
            (
                b"atomicAdd" | b"atomicMin" | b"atomicMax" | b"atomicAnd" | b"atomicOr"
                | b"atomicXor",
                [_, _],
            )
            | (b"atomicExchange", [_, _])
            | (b"atomicCompSwap", [_, _, _]) => Some(self.atomic(name, arguments, place)?),
            (
                b"subgroupBallotExclusiveBitCount"
                | b"subgroupBallotInclusiveBitCount"
                | b"subgroupInverseBallot",
                &[ballot],
            ) => Some(self.ballot_of_lane(name, ballot, place)?),
            (b"barrier", []) => Some(self.barrier(Barrier::Control, place)?),
            (b"subgroupBarrier", []) => {
                self.needs.subgroups = true;
                self.note_effect();
                Some(self.named_call(name, Type::Void, flag::DYNAMIC | flag::EFFECTS, &[], place))
            }
            (b"memoryBarrier" | b"groupMemoryBarrier" | b"subgroupMemoryBarrier", []) => {
                Some(self.barrier(memory(true, true, true), place)?)
            }
            (b"memoryBarrierBuffer" | b"subgroupMemoryBarrierBuffer", []) => {
                Some(self.barrier(memory(true, false, false), place)?)
            }
            (b"memoryBarrierImage" | b"subgroupMemoryBarrierImage", []) => {
                Some(self.barrier(memory(false, true, false), place)?)
            }
            (b"memoryBarrierShared" | b"subgroupMemoryBarrierShared", []) => {
                Some(self.barrier(memory(false, false, true), place)?)
            }
            _ => match super::textures::Function::named(text) {
                Some(function) => self.texture_function(function, name, arguments, place)?,
                None => return self.refuse(name, place).map(|()| None),
            },
        };
        expr.map(Some).ok_or_else(|| self.no_overload(name, arguments, place))
    }

    /// The functions that read a ballot at or below the invocation's own bit.
    fn ballot_of_lane(&mut self, name: Name, ballot: ExprId, place: Place) -> Result<ExprId> {
        let ballot = self.convert(ballot, Type::vector(Scalar::Uint, 4))?;
        let lane = self.program.names.intern("gl_SubgroupInvocationID");
        let mut lane = self.predeclared(lane, place)?;
        match self.text(name) {
            "subgroupInverseBallot" => {
                return Ok(self.template(
                    library::BALLOT_BIT.into(),
                    Type::BOOL,
                    0,
                    &[ballot, lane],
                    place,
                ));
            }
            "subgroupBallotInclusiveBitCount" => {
                let one = self.program.number(Scalar::Uint, 1, place);
                lane = self.binary(Operator::Add, lane, one)?;
            }
            _ => {}
        }
        self.call_node(
            Callee::Polyfill(&polyfills::BITS_BELOW),
            Type::UINT,
            0,
            &[ballot, lane],
            place,
        )
    }

    fn tabled(
        &mut self,
        name: Name,
        rows: &[Row],
        arguments: &[ExprId],
        place: Place,
    ) -> Result<Option<ExprId>> {
        for row in rows {
            let letters = &row.signature.as_bytes()[1..];
            if letters.len() == arguments.len()
                && let Some((scalar, lanes)) = self.instantiate(row, letters, arguments)
            {
                // WGSL's subgroup functions exchange only numbers.
                if scalar == Scalar::Bool && self.text(name).starts_with("subgroup") {
                    let result = self.apply(name, row, (Scalar::Uint, lanes), arguments, place)?;
                    let is_generic = row.signature.starts_with('T');
                    return Ok(Some(if is_generic { self.cast(result, scalar) } else { result }));
                }
                return self.apply(name, row, (scalar, lanes), arguments, place).map(Some);
            }
        }
        Ok(None)
    }

    /// The scalar type and size of `T` with which a row accepts the arguments.
    fn instantiate(&self, row: &Row, letters: &[u8], arguments: &[ExprId]) -> Option<(Scalar, u8)> {
        let mut lanes = 1;
        for position in 0..letters.len() {
            if let b'T' | b'V' = letters[position] {
                lanes = self.ty(arguments[position]).lanes()?.rows;
                break;
            }
        }
        'scalars: for &scalar in row.scalars {
            for position in 0..letters.len() {
                let given = self.ty(arguments[position]).lanes()?;
                let letter = letters[position];
                let (wanted, rows) = letter_type(letter, scalar, lanes);
                let size_fits = given.rows == rows || (letter == b't' && given.rows == 1);
                if !size_fits || (letter == b'V' && rows == 1) {
                    return None;
                }
                let is_count = letter == b'n' && given.scalar.is_integer();
                if !is_count && given.scalar.conversion_rank(wanted).is_none() {
                    continue 'scalars;
                }
            }
            return Some((scalar, lanes));
        }
        None
    }

    fn apply(
        &mut self,
        name: Name,
        row: &Row,
        (scalar, lanes): (Scalar, u8),
        given: &[ExprId],
        place: Place,
    ) -> Result<ExprId> {
        let signature = row.signature.as_bytes();
        let mut arguments = [ExprId::new(0); 4];
        for position in 0..given.len() {
            let (scalar, rows) = letter_type(signature[position + 1], scalar, lanes);
            let argument = self.cast(given[position], scalar);
            arguments[position] = self.splat(argument, rows);
        }
        if let Some(position) = self.undefined_operand(name, &arguments[..given.len()]) {
            arguments[position] = self.at_run_time(arguments[position]);
        }
        let arguments = &arguments[..given.len()];
        let (result, rows) = letter_type(signature[0], scalar, lanes);
        let ty = if signature[0] == b'v' { Type::Void } else { Type::vector(result, rows) };
        let mut flags = 0;
        match self.text(name).as_bytes() {
            [b'd', b'F', ..] | [b'f', b'w', ..] => {
                self.require_stage(Stage::Fragment, &format!("`{}`", self.text(name)), place)?;
                self.needs.derivatives = true;
                flags = flag::DYNAMIC;
            }
            [b's', b'u', b'b', ..] => {
                self.needs.subgroups = true;
                if self.stage == Stage::Vertex {
                    self.note_extension("a subgroup operation in a vertex shader", place);
                }
                flags = flag::DYNAMIC | flag::GUARDED;
            }
            _ => {}
        }
        let expr = match row.spelling {
            Spelling::Same => self.named_call(name, ty, flags, arguments, place),
            Spelling::Named(wgsl) => {
                let wgsl = self.program.names.intern(wgsl);
                self.named_call(wgsl, ty, flags, arguments, place)
            }
            Spelling::ByShape(text, _) if lanes == 1 => {
                self.template(text.into(), ty, flags, arguments, place)
            }
            Spelling::Template(text) | Spelling::ByShape(_, text) => {
                self.template(text.into(), ty, flags, arguments, place)
            }
            Spelling::Polyfill(polyfill) => {
                self.call_node(Callee::Polyfill(polyfill), ty, flag::RUNTIME, arguments, place)?
            }
        };
        if self.flags(expr) & flag::VARYING != 0 {
            return Ok(expr);
        }
        let values: Option<Vec<_>> =
            arguments.iter().map(|&argument| self.program.value(argument)).collect();
        let value =
            values.and_then(|values| value::function(self.text(name), &values, lanes.into()));
        Ok(self.folded(expr, value))
    }

    fn named_call(
        &mut self,
        name: Name,
        ty: Type,
        flags: u8,
        arguments: &[ExprId],
        place: Place,
    ) -> ExprId {
        let kind = ExprKind::Call(Callee::Builtin(name), self.program.arguments.extend(arguments));
        self.program.add(kind, ty, flags, arguments, place)
    }

    fn matrix_function(
        &mut self,
        name: Name,
        arguments: &[ExprId],
        place: Place,
    ) -> Result<Option<ExprId>> {
        let shape = |position: usize| {
            arguments.get(position).and_then(|&argument| self.ty(argument).numeric())
        };
        let (Some(a), b) = (shape(0), shape(1)) else { return Ok(None) };
        let square = a.is_matrix() && a.columns == a.rows;
        let common = b
            .and_then(|b| a.scalar.common(b.scalar))
            .map(|scalar| if scalar.is_integer() { Scalar::Float } else { scalar });
        let expr = match (self.text(name), arguments, b, common) {
            ("transpose", [_], ..) if a.is_matrix() => {
                self.named_call(name, a.transposed(), 0, arguments, place)
            }
            ("determinant", [_], ..) if square => {
                self.named_call(name, Type::vector(a.scalar, 1), 0, arguments, place)
            }
            ("inverse", [_], ..) if square => {
                let callee = Callee::Polyfill(&polyfills::INVERSE[a.rows as usize - 2]);
                self.call_node(callee, Type::Numeric(a), flag::RUNTIME, arguments, place)?
            }
            ("matrixCompMult", &[left, right], Some(b), Some(scalar))
                if a.is_matrix() && a.of(scalar) == b.of(scalar) =>
            {
                let (left, right) = (self.cast(left, scalar), self.cast(right, scalar));
                self.by_column(Operator::Multiply, left, right, a.of(scalar), place)
            }
            ("outerProduct", &[left, right], Some(b), Some(scalar))
                if scalar.is_float()
                    && [a, b].iter().all(|side| !side.is_scalar() && !side.is_matrix()) =>
            {
                let operands = [self.cast(left, scalar), self.cast(right, scalar)];
                let columns = ["#0 * #1.x", "#0 * #1.y", "#0 * #1.z", "#0 * #1.w"]
                    [..b.rows as usize]
                    .join(", ");
                self.template(
                    format!("$T({columns})").into(),
                    Type::matrix(scalar, b.rows, a.rows),
                    0,
                    &operands,
                    place,
                )
            }
            _ => return Ok(None),
        };
        Ok(Some(self.folded(expr, None)))
    }

    fn atomic(&mut self, name: Name, arguments: &[ExprId], place: Place) -> Result<ExprId> {
        let target = arguments[0];
        let (ty, target_place) = (self.ty(target), self.place_of(target));
        let root = self.program.root(target);
        let Some(root) = root.filter(|&id| {
            matches!(self.program.variables[id].storage, Storage::Buffer | Storage::Shared)
        }) else {
            return Err(Error::new(
                target_place,
                "an atomic operation needs a `buffer` or `shared` variable",
            ));
        };
        let takes_floats = matches!(self.text(name), "atomicAdd" | "atomicExchange");
        if !(ty.lanes().is_some_and(|shape| shape.is_scalar() && shape.scalar.is_integer())
            || (ty == Type::FLOAT && takes_floats))
        {
            return Err(Error::unsupported(
                target_place,
                &format!("an atomic operation on `{}`", self.describe(target)),
            ));
        }
        let flags = self.write(target)?;
        self.note_usage(root, usage::HOLDS_ATOMICS);
        let mut part = target;
        loop {
            match self.program.exprs[part].kind {
                ExprKind::Member(base, index) => {
                    if let Type::Struct(id) = self.ty(base) {
                        self.program.structs[id as usize].members[index as usize].atomic = true;
                    }
                    break;
                }
                ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) => part = base,
                _ => break self.note_usage(root, usage::ATOMIC),
            }
        }
        let mut operands = arguments.to_vec();
        for operand in &mut operands[1..] {
            *operand = self.convert(*operand, ty)?;
        }
        if let [target, expected, value] = operands[..] {
            let kind = ExprKind::CompareSwap { target, expected, value };
            return Ok(self.program.add(kind, ty, flags | flag::STATEMENTS, &operands, place));
        }
        Ok(self.template(
            format!("{}(@0, $1)", self.text(name)).into(),
            ty,
            flags,
            &operands,
            place,
        ))
    }

    fn barrier(&mut self, barrier: Barrier, place: Place) -> Result<ExprId> {
        if let Barrier::Control = barrier {
            self.require_stage(Stage::Compute, "`barrier`", place)?;
        }
        self.note_effect();
        let flags = flag::DYNAMIC | flag::EFFECTS | flag::GUARDED;
        Ok(self.program.add(ExprKind::Barrier(barrier), Type::Void, flags, &[], place))
    }
}

fn letter_type(letter: u8, scalar: Scalar, lanes: u8) -> (Scalar, u8) {
    match letter {
        b's' => (scalar, 1),
        b'B' => (Scalar::Bool, lanes),
        b'I' => (Scalar::Int, lanes),
        b'U' => (Scalar::Uint, lanes),
        b'F' => (Scalar::Float, lanes),
        b'b' => (Scalar::Bool, 1),
        b'u' | b'n' => (Scalar::Uint, 1),
        b'Q' => (Scalar::Uint, 4),
        b'2'..=b'4' => (scalar, letter - b'0'),
        _ => (scalar, lanes),
    }
}
