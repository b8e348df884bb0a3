//! Structs and interface blocks.

use super::qualifiers::{StorageWord, Written};
use super::words::Word;
use super::{Front, Meaning};
use crate::glsl::error::{Error, Place, Result};
use crate::glsl::lexer::Kind;
use crate::glsl::names::Name;
use crate::glsl::tree::{Array, Item, Length, Member, Packing, Storage, Struct};
use crate::glsl::types::Type;
use crate::limits;

impl Front<'_> {
    /// What follows `struct`.
    pub(super) fn struct_declaration(&mut self) -> Result<Type> {
        let start = self.tokens[self.at - 1].place;
        let named = if self.sees(Kind::OpenBrace) { None } else { Some(self.identifier()?) };
        let members = self.member_list()?;
        for member in &members {
            self.require_sized(member.ty, false, member.place)?;
        }
        let name = named.map_or_else(|| self.program.names.intern("Unnamed"), |(name, _)| name);
        let id = self.add_struct(name, members, false, self.since(start))?;
        if let Some((name, place)) = named {
            self.declare(name, Meaning::Struct(id), place)?;
        }
        Ok(Type::Struct(id))
    }

    fn member_list(&mut self) -> Result<Vec<Member>> {
        self.expect(Kind::OpenBrace, "`{`")?;
        self.nest()?;
        let mut members = Vec::new();
        while members.is_empty() || !self.eat(Kind::CloseBrace) {
            let qualifiers = self.qualifiers()?.kept;
            let base = self.type_specifier()?;
            loop {
                let (name, place) = self.identifier()?;
                let ty = self.dimensions(base)?;
                match self.program.innermost(ty) {
                    Type::Void => {
                        return Err(Error::new(place, "a member cannot have the type `void`"));
                    }
                    inner if inner.is_opaque() => {
                        return Err(Error::unsupported(
                            place,
                            "a texture, image or sampler inside a struct or block",
                        ));
                    }
                    _ => members.push(Member { name, ty, place, qualifiers, atomic: false }),
                }
                if !self.eat(Kind::Comma) {
                    break;
                }
            }
            self.expect(Kind::Semicolon, "`;`")?;
        }
        self.nesting -= 1;
        Ok(members)
    }

    fn add_struct(
        &mut self,
        name: Name,
        members: Vec<Member>,
        is_block: bool,
        place: Place,
    ) -> Result<u32> {
        let id = self.program.structs.len() as u32;
        if members.len() > limits::STRUCT_MEMBERS {
            return Err(Error::limit(place, "members", limits::STRUCT_MEMBERS));
        }
        let mut depth = 0;
        for (index, member) in members.iter().enumerate() {
            depth = depth.max(self.type_depth(member.ty, member.place)?);
            if let Some(first) = self.member_indices.insert((id, member.name), index as u32) {
                return Err(Error::new(
                    member.place,
                    format!("there are two members named `{}`", self.text(member.name)),
                )
                .related(members[first as usize].place, "the first is here"));
            }
        }
        self.program.structs.push(Struct { name, place, members, is_block, depth });
        self.program.items.push(Item::Struct(id));
        Ok(id)
    }

    pub(super) fn block(&mut self, written: &Written, start: Place) -> Result<()> {
        let (block_name, name_place) = self.identifier()?;
        let members = self.member_list()?;
        if self.text(block_name) == "gl_PerVertex" {
            for member in members {
                self.redeclare(member.name, member.ty, &member.qualifiers, member.place)?;
            }
            return self.expect(Kind::Semicolon, "`;`");
        }
        let storage = match written.storage {
            Some(StorageWord::Uniform) if written.push_constant => Storage::PushConstant,
            Some(StorageWord::Uniform) => Storage::Uniform,
            Some(StorageWord::Buffer) => Storage::Buffer,
            Some(word @ (StorageWord::In | StorageWord::Out)) => {
                self.interface_storage(word, name_place)?
            }
            _ => {
                return Err(Error::new(
                    name_place,
                    "a block must be `uniform`, `buffer`, `in` or `out`",
                ));
            }
        };
        self.check_block_members(&members, storage)?;
        let defaults = self.block_defaults[(storage == Storage::Buffer) as usize];
        let aligns = written.kept.align.is_some()
            || members.iter().any(|member| member.qualifiers.align.is_some());
        // glslang ignores it there, and the specification does not allow it.
        if aligns && written.kept.packing.or(defaults.packing).is_none() && !written.push_constant {
            return Err(Error::new(
                name_place,
                "`align` needs a block that says `std140` or `std430`",
            ));
        }
        let id = self.add_struct(block_name, members, true, self.since(start))?;
        let instance =
            if let Word::Identifier = self.word() { Some(self.identifier()?) } else { None };
        let ty =
            if instance.is_some() { self.dimensions(Type::Struct(id))? } else { Type::Struct(id) };
        self.expect(Kind::Semicolon, "`;`")?;
        match storage {
            Storage::Uniform | Storage::Buffer => self.require_binding(written, ty, name_place)?,
            Storage::PushConstant if ty != Type::Struct(id) => {
                return Err(Error::new(name_place, "a push constant block cannot be an array"));
            }
            _ => self.require_sized(ty, false, name_place)?,
        }

        self.block_variable(written, instance, ty, storage, self.since(start))
    }

    fn block_variable(
        &mut self,
        written: &Written,
        instance: Option<(Name, Place)>,
        ty: Type,
        storage: Storage,
        place: Place,
    ) -> Result<()> {
        let defaults = self.block_defaults[(storage == Storage::Buffer) as usize];
        let name = instance.map_or(Name::NONE, |(name, _)| name);
        let variable = self.program.add_variable(name, ty, storage, place);
        let mut kept = written.kept;
        kept.row_major = kept.row_major.or(defaults.row_major);
        kept.packing = kept.packing.or(match storage {
            Storage::Uniform => defaults.packing.or(Some(Packing::Std140)),
            Storage::Buffer => defaults.packing.or(Some(Packing::Std430)),
            _ => Some(Packing::Std430),
        });
        self.program.variables[variable].qualifiers = kept;
        self.program.items.push(Item::Variable(variable));
        if let Some((name, place)) = instance {
            return self.declare(name, Meaning::Variable(variable), place);
        }
        for index in 0..self.program.members(ty).len() {
            let member = self.program.members(ty)[index];
            self.declare(member.name, Meaning::BlockMember(variable, index as u32), member.place)?;
        }
        Ok(())
    }

    fn check_block_members(&self, members: &[Member], storage: Storage) -> Result<()> {
        for (index, member) in members.iter().enumerate() {
            let last = index + 1 == members.len();
            match self.program.array(member.ty) {
                Some(Array { element, length: Length::Unsized })
                    if last && storage == Storage::Buffer =>
                {
                    self.require_sized(element, false, member.place)?;
                }
                _ => {
                    self.refuse_implicit_size(member.ty, member.place)?;
                    let is_io = matches!(storage, Storage::Input | Storage::Output);
                    self.require_sized(member.ty, !is_io, member.place)?
                }
            }
        }
        Ok(())
    }
}
