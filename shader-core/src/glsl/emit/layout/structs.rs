//! Places the members of a struct or block at GLSL's offsets, and pads the WGSL struct to match.

use super::{Emitter, Extent, Form, Layout, Rules};
use crate::base::Id;
use crate::glsl::Target;
use crate::glsl::error::Error;
use crate::glsl::tree::{Member, Packing};
use crate::glsl::types::Type;

impl Emitter<'_> {
    pub(super) fn struct_layout(&mut self, id: u32, rules: Rules) -> Layout {
        let ty = Type::Struct(id);
        let members = self.program.members(ty).to_vec();
        let is_block = self.program.structs[id as usize].is_block;
        let mut parts = Vec::with_capacity(members.len());
        let mut placed = Vec::with_capacity(members.len());
        let mut glsl =
            Extent { size: 0, align: if rules.packing == Some(Packing::Std140) { 16 } else { 1 } };
        let (mut next, mut wgsl_align, mut atomic_parts, mut plain) = (0, 1, 0, true);
        let count = members.len();
        for member in members {
            let row_major = member.qualifiers.row_major.unwrap_or(rules.row_major);
            let is_last = rules.is_last && is_block && parts.len() + 1 == count;
            let atomic = rules.holds_atomics && member.atomic;
            let part =
                self.layout(member.ty, Rules { row_major, atomic, is_last, align: None, ..rules });
            let offset = self.offset(&member, part, next, rules.align);
            let layout = &self.layouts.all[part];
            next = offset + layout.glsl.size;
            glsl = Extent { size: glsl.size.max(next), align: glsl.align.max(layout.glsl.align) };
            wgsl_align = layout.wgsl.align.max(wgsl_align);
            atomic_parts += layout.atomic_parts;
            plain &= matches!(layout.form, Form::Plain);
            parts.push(part);
            placed.push((offset, member, part));
        }
        // Nothing follows a block, so its end needs no padding.
        glsl.size = if is_block { glsl.size } else { glsl.stride() };
        placed.sort_by_key(|&(offset, ..)| offset);
        let body = self.padded_members(&placed, glsl.size, wgsl_align, rules);
        let mut text = self.type_text(ty);
        let declared = &mut self.layouts.declared[id as usize];
        if is_block || (plain && rules.packing.is_some()) {
            plain &= *declared.get_or_insert_with(|| body.clone()) == body;
        }
        if !is_block && !plain {
            let kind = rules
                .packing
                .map_or("shared", |packing| ["std140", "std430", "scalar"][packing as usize]);
            let key = format!("{text} {body}");
            text = self.helper(&format!("{text}_{kind}"), key, &mut |_, name| {
                format!("struct {name} {{\n{body}}}")
            });
        }
        let atomic_parts = if atomic_parts > 0 { atomic_parts + parts.len() as u64 } else { 0 };
        let form = if plain { Form::Plain } else { Form::Struct(parts) };
        Layout {
            ty,
            form,
            text,
            atomic_parts,
            glsl,
            wgsl: Extent { size: glsl.size, align: wgsl_align },
        }
    }

    fn offset(
        &mut self,
        member: &Member,
        layout: Id<Layout>,
        next: u64,
        block_align: Option<u32>,
    ) -> u64 {
        let natural = self.layouts.all[layout].glsl.align;
        let written = member.qualifiers.offset.map(u64::from);
        if written.is_some_and(|offset| offset % natural != 0) {
            self.fail(Error::new(
                member.place,
                format!("the offset of this member must be a multiple of {natural}"),
            ));
        }
        let align = member
            .qualifiers
            .align
            .or(block_align)
            .map_or(natural, |align| natural.max(align.into()));
        written.unwrap_or(next).next_multiple_of(align)
    }

    /// The lines of a struct whose members lie at the given offsets, and which ends at `end`.
    fn padded_members(
        &mut self,
        placed: &[(u64, Member, Id<Layout>)],
        end: u64,
        align: u64,
        rules: Rules,
    ) -> String {
        let mut body = String::new();
        let mut attribute = String::new();
        match placed[0].0 {
            0 => {}
            first if self.target == Target::Vulkan => attribute = format!("@offset({first}) "),
            first => {
                let name = self.fresh("padding");
                body = format!("    @size({first}) {}: u32,\n", self.spelled(name));
            }
        }
        for (index, &(offset, ref member, layout)) in placed.iter().enumerate() {
            let (next, next_align) = match placed.get(index + 1) {
                Some(&(next, _, following)) => (next, self.layouts.all[following].wgsl.align),
                None => (end, align),
            };
            let Layout { wgsl, glsl, .. } = self.layouts.all[layout];
            if offset + glsl.size > next {
                self.fail(
                    Error::new(placed[index + 1].1.place, "this member overlaps another")
                        .related(member.place, "this one"),
                );
            }
            if rules.packing.is_some() && (offset + wgsl.size).next_multiple_of(next_align) < next {
                attribute += &format!("@size({}) ", next - offset);
            }
            let name = self.program.names.text(member.name);
            body.extend(["    ", &attribute, name, ": ", &self.layouts.all[layout].text, ",\n"]);
            attribute.clear();
        }
        body
    }
}
