//! Declarations of variables, at module scope and in functions.

use super::qualifiers::{StorageWord, Written};
use super::words::{Keyword, Word};
use super::{Front, Meaning};
use crate::base::Id;
use crate::glsl::Stage;
use crate::glsl::error::{Error, Place, Result};
use crate::glsl::lexer::Kind;
use crate::glsl::names::Name;
use crate::glsl::tree::{
    Block, ExprId, Item, Length, Statement, StatementKind, Storage, Variable, flag,
};
use crate::glsl::types::{Scalar, Type};
use crate::glsl::value::Number;

impl Front<'_> {
    pub(super) fn external_declaration(&mut self) -> Result<()> {
        if self.eat(Kind::Semicolon) || self.precision_statement()? {
            return Ok(());
        }
        let (start, first) = (self.place(), self.at);
        let written = self.qualifiers()?;
        if self.eat(Kind::Semicolon) {
            return self.defaults(&written, self.since(start));
        }
        if self.at > first && matches!(self.word(), Word::Identifier) {
            match self.kind_ahead(1) {
                Kind::OpenBrace => return self.block(&written, start),
                Kind::Semicolon | Kind::Comma => return self.requalify(&written),
                _ => {}
            }
        }
        let ty = self.type_specifier()?;
        if self.kind_ahead(1) == Kind::OpenParen {
            return self.function(ty, start);
        }
        self.declarators(&written, ty, start, &mut Vec::new())
    }

    /// Precision qualifiers only permit less precision, so they are read and dropped.
    pub(super) fn precision_statement(&mut self) -> Result<bool> {
        let found = self.eat_keyword(Keyword::Precision);
        if found {
            self.qualifiers()?;
            self.type_specifier()?;
            self.expect(Kind::Semicolon, "`;`")?;
        }
        Ok(found)
    }

    /// `layout(...) in;` and its kin.
    fn defaults(&mut self, written: &Written, place: Place) -> Result<()> {
        if let Some(word @ (StorageWord::Uniform | StorageWord::Buffer)) = written.storage {
            let defaults = &mut self.block_defaults[(word == StorageWord::Buffer) as usize];
            defaults.packing = written.kept.packing.or(defaults.packing);
            defaults.row_major = written.kept.row_major.or(defaults.row_major);
        }
        for axis in 0..3 {
            let (size, id) = (written.local_size[axis], written.local_size_id[axis]);
            if size.or(id).is_none() {
                continue;
            }
            self.require_stage(Stage::Compute, "a workgroup size", place)?;
            let old = self.program.workgroup_size[axis];
            if size == Some(0) {
                return Err(Error::new(place, "a workgroup size must be at least 1"));
            }
            let default = size.map(i128::from).or(old.and_then(|old| self.program.integer(old)));
            let mut expr = self.program.number(Scalar::Uint, default.unwrap_or(1), place);
            if let Some(id) = id {
                let name = self
                    .program
                    .names
                    .intern(["local_size_x", "local_size_y", "local_size_z"][axis]);
                let variable = self.program.add_variable(name, Type::UINT, Storage::Global, place);
                self.program.variables[variable].qualifiers.constant = true;
                self.initialize(variable, expr)?;
                self.specialize(variable, id)?;
                self.program.items.push(Item::Variable(variable));
                expr = self.program.read(variable, place);
            } else if let Some(variable) = old.and_then(|old| self.program.root(old)) {
                self.program.variables[variable].initializer = Some(expr);
                expr = self.program.read(variable, place);
            }
            self.program.workgroup_size[axis] = Some(expr);
        }
        Ok(())
    }

    /// `invariant gl_Position;`
    fn requalify(&mut self, written: &Written) -> Result<()> {
        loop {
            let (name, place) = self.identifier()?;
            let expr = self.name(name, place)?;
            if let Some(variable) = self.program.root(expr) {
                self.program.variables[variable].qualifiers.invariant |= written.kept.invariant;
            }
            if !self.eat(Kind::Comma) {
                return self.expect(Kind::Semicolon, "`;`");
            }
        }
    }

    /// The names after a type, up to and including the `;`. Local ones are added to `block`.
    pub(super) fn declarators(
        &mut self,
        written: &Written,
        base: Type,
        start: Place,
        block: &mut Block,
    ) -> Result<()> {
        if self.eat(Kind::Semicolon) {
            return Ok(());
        }
        loop {
            let (name, place) = self.identifier()?;
            let ty = self.dimensions(base)?;
            if self.scope == 0 && self.text(name).starts_with("gl_") {
                self.redeclare(name, ty, &written.kept, place)?;
            } else {
                let variable = self.declarator(written, name, ty, place)?;
                let place = self.since(start);
                self.program.variables[variable].place = place;
                match self.scope {
                    0 => self.program.items.push(Item::Variable(variable)),
                    _ => block.push(Statement { kind: StatementKind::Declare(variable), place }),
                }
            }
            if !self.eat(Kind::Comma) {
                return self.expect(Kind::Semicolon, "`;`");
            }
        }
    }

    fn declarator(
        &mut self,
        written: &Written,
        name: Name,
        ty: Type,
        place: Place,
    ) -> Result<Id<Variable>> {
        let storage = self.storage(written, ty, place)?;
        let is_plain = matches!(storage, Storage::Shared | Storage::Local | Storage::Global);
        let initializer = match self.eat(Kind::Assign) {
            true if is_plain && !written.kept.constant && self.eat_empty_braces() => None,
            true => Some(self.initializer(ty)?),
            false => None,
        };
        let ty = initializer.map_or(ty, |initializer| self.ty(initializer));
        if storage != Storage::Handle {
            self.refuse_implicit_size(ty, place)?;
            self.require_sized(ty, is_plain && initializer.is_none(), place)?;
        }
        let variable = self.program.add_variable(name, ty, storage, place);
        self.program.variables[variable].qualifiers = written.kept;
        if let Some(&(clause, scope)) = self.body.clauses.last()
            && scope == self.scope
        {
            self.program.variables[variable].clause = clause;
        }
        match initializer {
            Some(_) if !matches!(storage, Storage::Local | Storage::Global) => {
                return Err(Error::new(
                    place,
                    "a variable with a storage qualifier cannot have an initializer",
                ));
            }
            Some(initializer) => self.initialize(variable, initializer)?,
            None if written.kept.constant => {
                return Err(Error::new(
                    place,
                    format!("the constant `{}` needs a value", self.text(name)),
                ));
            }
            None => {}
        }
        if let Some(id) = written.constant_id {
            self.specialize(variable, id)?;
        }
        self.declare(name, Meaning::Variable(variable), place)?;
        Ok(variable)
    }

    fn storage(&self, written: &Written, ty: Type, place: Place) -> Result<Storage> {
        let innermost = self.program.innermost(ty);
        let fail = |message: &str| Err(Error::new(place, message));
        match written.storage {
            _ if innermost == Type::Void => fail("a variable cannot have the type `void`"),
            Some(_) if self.scope > 0 => fail("a local variable cannot have a storage qualifier"),
            Some(StorageWord::Uniform) if innermost.is_opaque() => {
                self.require_binding(written, ty, place)?;
                Ok(Storage::Handle)
            }
            _ if innermost.is_opaque() => {
                fail("a texture, image or sampler must be a `uniform` or a parameter")
            }
            None if self.scope > 0 => Ok(Storage::Local),
            None => Ok(Storage::Global),
            Some(StorageWord::Uniform | StorageWord::Buffer) => {
                Err(Error::new(place, "in Vulkan, `uniform` and `buffer` data must be in a block")
                    .help("write `layout(binding = 0) uniform Name { ... };`"))
            }
            Some(word) => self.interface_storage(word, place),
        }
    }

    pub(super) fn interface_storage(&self, word: StorageWord, place: Place) -> Result<Storage> {
        match (word, self.stage) {
            (StorageWord::Shared, _) => {
                self.require_stage(Stage::Compute, "`shared`", place)?;
                Ok(Storage::Shared)
            }
            (StorageWord::In | StorageWord::Out, Stage::Compute) => {
                Err(Error::new(place, "a compute shader has no `in` or `out` variables"))
            }
            (StorageWord::In, _) => Ok(Storage::Input),
            (StorageWord::Out, _) => Ok(Storage::Output),
            _ => Err(Error::new(place, "only a parameter can be `inout`")),
        }
    }

    pub(super) fn require_binding(&self, written: &Written, ty: Type, place: Place) -> Result<()> {
        if written.kept.binding.is_none() {
            return Err(Error::new(place, "this resource has no binding")
                .help("add `layout(binding = ...)`"));
        }
        match self.program.array(ty) {
            Some(array) if self.program.array(array.element).is_some() => {
                Err(Error::new(place, "in Vulkan, an array of resources has one dimension"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn require_stage(&self, stage: Stage, what: &str, place: Place) -> Result<()> {
        if self.stage == stage {
            return Ok(());
        }
        let message = format!(
            "{what} is for {} shaders, and this is a {} shader",
            stage.name(),
            self.stage.name()
        );
        Err(Error::new(place, message))
    }

    /// Checks that every dimension has a size. `specialized` lets a specialisation constant be one.
    pub(super) fn require_sized(
        &self,
        mut ty: Type,
        specialized: bool,
        place: Place,
    ) -> Result<()> {
        while let Some(array) = self.program.array(ty) {
            match array.length {
                Length::Unsized => return Err(Error::new(place, "this array needs a size")),
                Length::Specialized(size, _) if !specialized => {
                    let construct =
                        "this use of an array that is sized by a specialisation constant";
                    return Err(Error::unsupported(place, construct)
                        .related(self.place_of(size), "its size")
                        .help("give the constant its value when compiling"));
                }
                _ => ty = array.element,
            }
        }
        Ok(())
    }

    /// GLSL would size such an array by the largest index that is used, or by a later declaration.
    pub(super) fn refuse_implicit_size(&self, ty: Type, place: Place) -> Result<()> {
        if self.program.array(ty).is_some_and(|array| array.length == Length::Unsized) {
            let help = "give it a size, or make it the last member of a `buffer` block";
            return Err(Error::unsupported(place, "an implicitly sized array").help(help));
        }
        Ok(())
    }

    /// `{}` asks for zero, which every variable starts at.
    fn eat_empty_braces(&mut self) -> bool {
        let found = self.sees(Kind::OpenBrace) && self.kind_ahead(1) == Kind::CloseBrace;
        self.at += 2 * found as usize;
        found
    }

    fn initializer(&mut self, ty: Type) -> Result<ExprId> {
        let start = self.place();
        if self.eat_empty_braces() {
            let construct = "`{}` for anything but a whole variable that can be written";
            return Err(Error::unsupported(self.since(start), construct));
        }
        if !self.eat(Kind::OpenBrace) {
            let expr = self.assignment()?;
            return self.convert(expr, self.completed(ty, self.ty(expr)));
        }
        self.nest()?;
        let mut parts = Vec::new();
        while parts.is_empty() || (self.eat(Kind::Comma) && !self.sees(Kind::CloseBrace)) {
            let part = match (self.program.array(ty), self.program.elements(ty)) {
                (Some(array), _) => Some(array.element),
                (_, Some((element, count))) => (parts.len() < count as usize).then_some(element),
                _ => self.program.members(ty).get(parts.len()).map(|member| member.ty),
            };
            let Some(part) = part else {
                let message = format!("too many values for `{}`", self.program.describe(ty));
                return Err(Error::new(self.place(), message));
            };
            parts.push(self.initializer(part)?);
        }
        self.expect(Kind::CloseBrace, "`}`")?;
        self.nesting -= 1;
        if ty.numeric().is_some()
            && self.program.elements(ty).is_some_and(|(_, count)| parts.len() < count as usize)
        {
            return Err(Error::new(
                self.since(start),
                format!("too few values for `{}`", self.program.describe(ty)),
            ));
        }
        self.construct(ty, &parts, self.since(start))
    }

    /// `given`, if it is `declared` with the missing array sizes filled in; otherwise `declared`.
    pub(super) fn completed(&self, declared: Type, given: Type) -> Type {
        let (mut wanted, mut found) = (declared, given);
        while let (Some(left), Some(right)) =
            (self.program.array(wanted), self.program.array(found))
            && (left.length == right.length || left.length == Length::Unsized)
        {
            (wanted, found) = (left.element, right.element);
        }
        if wanted == found { given } else { declared }
    }

    fn initialize(&mut self, id: Id<Variable>, initializer: ExprId) -> Result<()> {
        let flags = self.flags(initializer);
        let place = self.place_of(initializer);
        let variable = &mut self.program.variables[id];
        variable.initializer = Some(initializer);
        if !variable.qualifiers.constant {
            return Ok(());
        }
        if flags & flag::VARYING != 0 && self.scope == 0 {
            return Err(Error::new(
                place,
                "the value of a global constant must be a constant expression",
            ));
        }
        // As an `override`, a value derived from a specialisation constant would take an id of its own.
        let runtime = flags & (flag::STATEMENTS | flag::SPECIALIZED) != 0;
        variable.flags =
            flags & (flag::DYNAMIC | flag::SPECIALIZED) | if runtime { flag::RUNTIME } else { 0 };
        Ok(())
    }

    /// Makes a constant a specialisation constant, or gives it the caller's value.
    fn specialize(&mut self, id: Id<Variable>, constant_id: u32) -> Result<()> {
        let Variable { name, ty, place, flags, storage, .. } = self.program.variables[id];
        let (Storage::Global, 0, Some(shape)) =
            (storage, flags, ty.lanes().filter(|shape| shape.is_scalar()))
        else {
            return Err(Error::new(
                place,
                "`constant_id` is for a global scalar `const` with a constant value",
            ));
        };
        let is_named =
            |(key, _): &(String, f64)| key == self.text(name) || key.parse() == Ok(constant_id);
        let named = self.options.constants.iter().position(is_named);
        // Constants with one id have one value.
        let given = *self.given_constants.entry(constant_id).or_insert(named);
        if given.is_none() && named.is_some() {
            let message = format!("`{}` shares its id with an earlier constant", self.text(name));
            return Err(
                Error::new(place, message).help(format!("give the value to the id, {constant_id}"))
            );
        }
        let Some(given) = given else {
            let variable = &mut self.program.variables[id];
            (variable.storage, variable.flags) =
                (Storage::Specialization(constant_id), flag::SPECIALIZED);
            return Ok(());
        };
        self.used_overrides[given] = true;
        let given = self.options.constants[given].1;
        let value = Number::Float(given).to(shape.scalar);
        if !value.is_finite() || (shape.scalar.is_integer() && value.float() != given) {
            let message = format!(
                "the value {given} for `{}` does not fit `{}`",
                self.text(name),
                shape.glsl()
            );
            return Err(Error::new(place, message));
        }
        self.program.variables[id].initializer = Some(self.program.literal(ty, [value; 4], place));
        Ok(())
    }
}
