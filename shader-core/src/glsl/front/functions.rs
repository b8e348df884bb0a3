//! Function prototypes and definitions, and the checks that wait for the end of the file.

use super::needs::Needs;
use super::qualifiers::StorageWord;
use super::words::Word;
use super::{Body, Front, Meaning};
use crate::base::Id;
use crate::glsl::error::{Error, Place, Result};
use crate::glsl::lexer::Kind;
use crate::glsl::names::Name;
use crate::glsl::tree::{Direction, Function, Item, Storage, Variable};
use crate::glsl::types::Type;
use crate::limits;

impl Front<'_> {
    pub(super) fn function(&mut self, result: Type, start: Place) -> Result<()> {
        let (name, place) = self.identifier()?;
        self.require_sized(result, false, place)?;
        if self.program.innermost(result).is_opaque() {
            return Err(Error::new(place, "a function cannot return a texture, image or sampler"));
        }
        let parameters = self.parameters()?;
        let id = self.overload(name, result, &parameters, place)?;
        if self.eat(Kind::Semicolon) {
            return Ok(());
        }
        let function = &self.program.functions[id];
        if function.body.is_some() {
            let message =
                format!("`{}` is already defined with these parameter types", self.text(name));
            return Err(Error::new(place, message).related(function.place, "first defined here"));
        }
        if self.text(name) == "main" {
            if result != Type::Void || !parameters.is_empty() {
                return Err(Error::new(place, "`main` must be `void main()`"));
            }
            self.program.main = Some(id);
        }
        let (header, brace) = (self.since(start), self.at);
        self.expect(Kind::OpenBrace, "`{` or `;`")?;
        self.body = Body { function: Some(id), start: brace, ..Body::default() };
        let scope = self.open_scope();
        for (position, &parameter) in parameters.iter().enumerate() {
            let Variable { name, place, ty, .. } = self.program.variables[parameter];
            if ty.is_opaque() {
                // Calls before this point went to the prototype's parameter.
                self.unite(self.program.functions[id].parameters[position], parameter, place)?;
            }
            if name != Name::NONE {
                self.declare(name, Meaning::Variable(parameter), place)?;
            }
        }
        let function = &mut self.program.functions[id];
        (function.parameters, function.place, function.has_effects) = (parameters, header, false);
        let global = std::mem::take(&mut self.needs);
        self.program.functions[id].body = Some(self.statements_until_brace()?);
        self.function_needs[id.index()] = std::mem::replace(&mut self.needs, global);
        self.close_scope(scope);
        self.body.function = None;
        self.program.items.push(Item::Function(id));
        Ok(())
    }

    fn parameters(&mut self) -> Result<Vec<Id<Variable>>> {
        self.expect(Kind::OpenParen, "`(`")?;
        if matches!(self.word(), Word::Type(Type::Void)) && self.kind_ahead(1) == Kind::CloseParen {
            self.at += 1;
        }
        let mut parameters = Vec::new();
        while !self.eat(Kind::CloseParen) {
            if !parameters.is_empty() {
                self.expect(Kind::Comma, "`,` or `)`")?;
            }
            if parameters.len() == limits::PARAMETERS {
                return Err(Error::limit(self.place(), "parameters", limits::PARAMETERS));
            }
            parameters.push(self.parameter()?);
        }
        Ok(parameters)
    }

    fn parameter(&mut self) -> Result<Id<Variable>> {
        let start = self.place();
        let written = self.qualifiers()?;
        let base = self.type_specifier()?;
        let name = if self.sees(Kind::Identifier) { self.identifier()?.0 } else { Name::NONE };
        let ty = self.dimensions(base)?;
        let place = self.since(start);
        self.require_sized(ty, false, place)?;
        let direction = match written.storage {
            _ if ty == Type::Void => {
                return Err(Error::new(place, "a parameter cannot have the type `void`"));
            }
            _ if self.program.innermost(ty).is_opaque() && !ty.is_opaque() => {
                return Err(Error::unsupported(
                    place,
                    "an array of textures or samplers as a parameter",
                )
                .help("pass the element"));
            }
            None | Some(StorageWord::In) => Direction::In,
            Some(StorageWord::Out) if !ty.is_opaque() => Direction::Out,
            Some(StorageWord::InOut) if !ty.is_opaque() => Direction::InOut,
            Some(_) => {
                return Err(Error::new(place, "this parameter cannot have that storage qualifier"));
            }
        };
        let variable = self.program.add_variable(name, ty, Storage::Parameter(direction), place);
        self.program.variables[variable].qualifiers = written.kept;
        Ok(variable)
    }

    /// Finds the function with this signature, or adds it.
    fn overload(
        &mut self,
        name: Name,
        result: Type,
        parameters: &[Id<Variable>],
        place: Place,
    ) -> Result<Id<Function>> {
        let previous = match self.bindings[name.index()].meaning {
            Meaning::Function(last) => Some(last),
            _ => None,
        };
        let variables = &self.program.variables;
        let (mut next, mut count) = (previous, 0);
        while let Some(id) = next {
            let other = &self.program.functions[id];
            let mut pairs = other
                .parameters
                .iter()
                .zip(parameters)
                .map(|(&a, &b)| (&variables[a], &variables[b]));
            if other.parameters.len() == parameters.len()
                && pairs.clone().all(|(a, b)| a.ty == b.ty)
            {
                if other.result == result && pairs.all(|(a, b)| a.storage == b.storage) {
                    return Ok(id);
                }
                return Err(Error::new(place, "overloads must differ in their parameter types")
                    .related(other.place, "this one has the same"));
            }
            (next, count) = (other.previous, count + 1);
        }
        if count == limits::GLSL_OVERLOADS {
            return Err(Error::limit(place, "overloads of one function", limits::GLSL_OVERLOADS));
        }
        let id = Id::new(self.program.functions.len());
        let parameters = parameters.to_vec();
        // Until its body is seen, a function may do anything.
        let function =
            Function { name, place, parameters, result, body: None, has_effects: true, previous };
        self.program.functions.push(function);
        self.function_needs.push(Needs::default());
        match previous {
            Some(_) => self.bindings[name.index()].meaning = Meaning::Function(id),
            None => self.declare(name, Meaning::Function(id), place)?,
        }
        Ok(id)
    }

    pub(super) fn finish(&mut self) -> Result<()> {
        let Some(main) = self.program.main else {
            return Err(Error::new(self.place(), "this shader has no `void main()`"));
        };
        if let Some(unused) = self.used_overrides.iter().position(|used| !used) {
            let message = format!(
                "this shader has no specialisation constant `{}`",
                self.options.constants[unused].0
            );
            return Err(Error::new(self.program.functions[main].place, message));
        }
        self.keep_reachable(main)
    }
}
