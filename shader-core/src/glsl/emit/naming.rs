//! Gives everything a name that is valid in WGSL and captures nothing, the original where it can.

use super::Emitter;
use crate::base::{Id, filled};
use crate::glsl::names::Name;
use crate::glsl::tree::{Item, Storage, usage};
use crate::glsl::types::{ImageClass, Type};
use crate::lang::{Builtin, Word};

#[derive(Clone, Copy, PartialEq)]
enum Claim {
    Free,
    Taken,
    /// Printed where the GLSL does not mention it, so no local may hide it.
    Pervasive,
}

impl Emitter<'_> {
    pub(super) fn assign_names(&mut self, is_direct: bool) {
        let main = self.program.names.intern("main");
        let mut claims = filled(Claim::Free, self.program.names.count());
        claims[main.index()] = Claim::Taken;
        // Variables choose first, since the host knows resources by name.
        for index in 0..self.program.variables.len() {
            let variable = &self.program.variables[index];
            let claim = match variable.storage {
                Storage::Local | Storage::Parameter(_) => continue,
                Storage::Specialization(_) => Claim::Pervasive,
                _ => Claim::Taken,
            };
            let (name, ty) = (variable.name, self.program.innermost(variable.ty));
            self.program.variables[index].name = match ty {
                Type::Struct(id) if name == Name::NONE => self.fresh(&snake_case(
                    self.program.names.text(self.program.structs[id as usize].name),
                )),
                _ => self.module_name(name, claim, &mut claims),
            };
        }
        for index in 0..self.program.structs.len() {
            self.program.structs[index].name =
                self.module_name(self.program.structs[index].name, Claim::Pervasive, &mut claims);
            for member in 0..self.program.structs[index].members.len() {
                let name = self.program.structs[index].members[member].name;
                if !self.is_valid(name) {
                    self.program.structs[index].members[member].name = self.variant(name);
                }
            }
        }
        for index in 0..self.program.items.len() {
            if let Item::Function(id) = self.program.items[index] {
                self.program.functions[id].name = match self.program.functions[id].name {
                    name if name == main && is_direct => name,
                    name if name == main => self.fresh("main_body"),
                    name => self.module_name(name, Claim::Taken, &mut claims),
                };
            }
        }
        for index in 0..self.program.variables.len() {
            self.name_local_and_sampler(Id::new(index), &claims);
        }
    }

    fn name_local_and_sampler(&mut self, id: Id<crate::glsl::tree::Variable>, claims: &[Claim]) {
        let variable = &self.program.variables[id];
        let (mut name, ty) = (variable.name, self.program.innermost(variable.ty));
        if let Storage::Local | Storage::Parameter(_) = variable.storage {
            if name == Name::NONE {
                name = self.fresh("unnamed");
            } else if variable.usage & usage::CROSSES_CLAUSES != 0
                || matches!(claims[name.index()], Claim::Pervasive)
                || !self.is_valid(name)
                || hides_needed_word(name)
            {
                name = self.variant(name);
            }
            self.program.variables[id].name = name;
        }
        if matches!(ty, Type::Image(image) if image.class == ImageClass::Combined) {
            self.program.variables[id].sampler_name =
                self.fresh(&(self.spelled(name) + "_sampler"));
        }
    }

    fn module_name(&mut self, name: Name, claim: Claim, claims: &mut [Claim]) -> Name {
        if matches!((claims[name.index()], name.in_wgsl()), (Claim::Free, Word::Plain))
            && self.is_valid(name)
        {
            claims[name.index()] = claim;
            return name;
        }
        self.variant(name)
    }

    fn is_valid(&self, name: Name) -> bool {
        !matches!(name.in_wgsl(), Word::Keyword(_) | Word::Reserved)
            && !matches!(self.program.names.text(name).as_bytes(), b"_" | [b'_', b'_', ..])
    }

    fn variant(&mut self, name: Name) -> Name {
        let text = self.spelled(name);
        self.fresh(&if text.starts_with('_') { format!("u{text}") } else { text + "_" })
    }

    /// A name that starts with `stem` and that nothing else has.
    pub(super) fn fresh(&mut self, stem: &str) -> Name {
        if stem.starts_with("__") || stem == "_" {
            return self.fresh(&format!("u{stem}"));
        }
        if let Some(name) = self.program.names.claim(stem) {
            return name;
        }
        let suffix = self.suffixes.entry(stem.to_owned()).or_insert(1);
        loop {
            *suffix += 1;
            if let Some(name) = self.program.names.claim(&format!("{stem}{suffix}")) {
                return name;
            }
        }
    }
}

/// Whether a local of this name could hide a type or function that the translation brings in.
fn hides_needed_word(name: Name) -> bool {
    use Builtin::*;
    match name.in_wgsl() {
        // These are only printed where the GLSL calls them by the same name.
        Word::Builtin(
            Abs | Ceil | Clamp | Cos | Cross | Degrees | Distance | Exp | Floor | Fract | Length
            | Log | Max | Mix | Normalize | Pow | Radians | Reflect | Saturate | Sin | Sqrt | Step
            | Tan,
        ) => false,
        Word::Builtin(_) | Word::Type(_) => true,
        _ => false,
    }
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut after_lower = false;
    for letter in name.chars() {
        if after_lower && letter.is_ascii_uppercase() {
            snake.push('_');
        }
        after_lower = letter.is_ascii_lowercase();
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

/// A type's text as a part of a name.
pub fn as_name(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.take(4).collect::<Vec<_>>().join("_")
}
