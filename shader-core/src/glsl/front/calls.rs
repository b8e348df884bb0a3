//! Chooses between a shader's own overloads and the builtin functions.

use super::{Front, Meaning};
use crate::base::Id;
use crate::glsl::error::{Error, Place, Result};
use crate::glsl::names::Name;
use crate::glsl::tree::{Callee, Direction, ExprId, ExprKind, Function, Storage, Variable, flag};
use crate::glsl::types::Type;

impl Front<'_> {
    pub(super) fn call(
        &mut self,
        name: Name,
        arguments: &[ExprId],
        name_place: Place,
        place: Place,
    ) -> Result<ExprId> {
        let last = match self.bindings[name.index()].meaning {
            Meaning::Function(last) => last,
            Meaning::None => {
                let builtin = self.builtin(name, arguments, place)?;
                return builtin.ok_or_else(|| self.undeclared("function", name, name_place));
            }
            _ => {
                return Err(Error::new(
                    name_place,
                    format!("`{}` is not a function here", self.text(name)),
                ));
            }
        };
        let overloads =
            std::iter::successors(Some(last), |&id| self.program.functions[id].previous);
        let overloads: Vec<_> = overloads.collect();
        let viable: Vec<_> =
            overloads.iter().filter_map(|&id| Some((id, self.ranks(id, arguments)?))).collect();
        let beats = |a: &[u8], b: &[u8]| a != b && a.iter().zip(b).all(|(a, b)| a <= b);
        let best = viable.iter().find(|(id, ranks)| {
            viable.iter().all(|(other, theirs)| other == id || beats(ranks, theirs))
        });
        let exact = best.is_some_and(|(_, ranks)| ranks.iter().all(|&rank| rank == 0));
        if !exact && let Ok(Some(builtin)) = self.builtin(name, arguments, place) {
            return Ok(builtin);
        }
        if let Some(&(id, _)) = best {
            return self.call_function(id, arguments, place);
        }
        let mut error = self.no_overload(name, arguments, place);
        if !viable.is_empty() {
            error.0.message = format!(
                "this call matches several overloads of `{}` equally well",
                self.text(name)
            );
        }
        for &id in overloads.iter().rev().take(8) {
            error = error.related(self.program.functions[id].place, "candidate");
        }
        Err(error)
    }

    pub(super) fn no_overload(&self, name: Name, arguments: &[ExprId], place: Place) -> Error {
        let types: Vec<_> = arguments.iter().map(|&argument| self.describe(argument)).collect();
        Error::new(
            place,
            format!("`{}` cannot be called with `({})`", self.text(name), types.join(", ")),
        )
    }

    /// The rank of each argument's conversion, if the function accepts them.
    fn ranks(&self, id: Id<Function>, arguments: &[ExprId]) -> Option<Vec<u8>> {
        let parameters = &self.program.functions[id].parameters;
        if parameters.len() != arguments.len() {
            return None;
        }
        let rank = |(&parameter, &argument): (&Id<Variable>, &ExprId)| {
            let Variable { ty, storage, .. } = self.program.variables[parameter];
            match storage {
                Storage::Parameter(Direction::In) => self.ty(argument).conversion_rank(ty),
                Storage::Parameter(Direction::Out) => ty.conversion_rank(self.ty(argument)),
                _ => (ty == self.ty(argument)).then_some(0),
            }
        };
        parameters.iter().zip(arguments).map(rank).collect()
    }

    fn call_function(
        &mut self,
        id: Id<Function>,
        arguments: &[ExprId],
        place: Place,
    ) -> Result<ExprId> {
        let mut converted = arguments.to_vec();
        for (position, argument) in converted.iter_mut().enumerate() {
            let parameter = self.program.functions[id].parameters[position];
            let ty = self.program.variables[parameter].ty;
            if ty.is_opaque() {
                self.pass_handle(*argument, parameter)?;
            } else if !self.program.is_output(Callee::Function(id), position) {
                *argument = self.convert(*argument, ty)?;
            }
        }
        self.needs.calls.push((id, place));
        let Function { result, has_effects, .. } = self.program.functions[id];
        let mut flags = flag::DYNAMIC | flag::GUARDED;
        if has_effects {
            self.note_effect();
            flags |= flag::EFFECTS;
        }
        self.call_node(Callee::Function(id), result, flags, &converted, place)
    }

    pub(super) fn call_node(
        &mut self,
        callee: Callee,
        result: Type,
        mut flags: u8,
        arguments: &[ExprId],
        place: Place,
    ) -> Result<ExprId> {
        for (position, &argument) in arguments.iter().enumerate() {
            if self.program.is_output(callee, position) {
                flags |= self.write(argument)?;
                if !self.program.passes_directly(callee, arguments, position) {
                    flags |= flag::STATEMENTS;
                }
            }
        }
        let kind = ExprKind::Call(callee, self.program.arguments.extend(arguments));
        Ok(self.program.add(kind, result, flags, arguments, place))
    }

    fn pass_handle(&mut self, argument: ExprId, parameter: Id<Variable>) -> Result<()> {
        let place = self.place_of(argument);
        match self.program.root(argument) {
            Some(variable) => self.unite(variable, parameter, place),
            None => Err(Error::new(
                place,
                "a sampler constructor must be a direct argument of a texture function",
            )
            .help("pass the texture and the sampler separately")),
        }
    }

    /// Gives two textures, images or samplers one WGSL type.
    pub(super) fn unite(
        &mut self,
        first: Id<Variable>,
        second: Id<Variable>,
        place: Place,
    ) -> Result<()> {
        let (first, second) = (self.program.leader(first), self.program.leader(second));
        if first == second {
            return Ok(());
        }
        // The older one leads, which keeps paths short: parameters join the variables they are given.
        let (leader, follower) = (first.min(second), first.max(second));
        let qualifiers = self.program.variables[follower].qualifiers;
        self.program.variables[follower].leader = Some(leader);
        let leader = &mut self.program.variables[leader];

        match (leader.qualifiers.format, qualifiers.format) {
            (Some(a), Some(b)) if a != b => Err(Error::unsupported(
                place,
                "passing images of different formats to one parameter",
            )),
            (a, b) => {
                leader.qualifiers.format = a.or(b);
                Ok(())
            }
        }
    }
}
