//! `array_lengths`: `arrayLength` and the clamps on indices use a length that the host supplies.

use crate::limits;
use crate::lower::Lowerer;
use crate::lower::place::{Origin, Root};
use crate::pipeline::plan::{Added, Plan};
use crate::source::Diagnostic;
use crate::spirv::{Id, class, glsl, op};
use crate::types::{TypeId, TypeKind};

impl Lowerer<'_> {
    /// The length of the array that is this member of a buffer's block, computed at the start of the function.
    pub(in crate::lower) fn hoisted_length(&mut self, root: Root, member: u32) -> Id {
        let uint = self.ty(TypeId::U32);
        let supplied = self.supplied_length(root, uint);
        if let Some((length, true)) = supplied {
            return length;
        }
        let bound = self.b.hoisted_op(op::ArrayLength, uint, &[root.variable, member]);
        match supplied {
            Some((length, _)) => self.hoisted_ext(glsl::UMin, uint, [length, bound]),
            None => bound,
        }
    }

    /// The host's length, and whether it is trusted. It is at least 1, so that a last index exists.
    fn supplied_length(&mut self, root: Root, uint: Id) -> Option<(Id, bool)> {
        let (plan, Origin::Global(global)) = (self.plan()?, root.origin) else { return None };
        let (lengths, position) =
            (plan.transforms.array_lengths?, plan.length_position(self.model, global)?);
        let operands = [self.added_buffer(Added::Lengths)?, self.uint(position)];
        let pointer = self.b.pointer_type(class::Uniform, uint);
        let pointer = self.b.hoisted_op(op::AccessChain, pointer, &operands);
        let mut length = self.b.hoisted_op(op::Load, uint, &[pointer]);
        if let TypeKind::Buffer(_) = self.types.kind(self.model.globals[global].ty) {
            let bytes_in_word = self.uint(4);
            length = self.b.hoisted_op(op::UDiv, uint, &[length, bytes_in_word]);
        }
        let one = self.uint(1);
        Some((self.hoisted_ext(glsl::UMax, uint, [length, one]), lengths.trusted))
    }

    pub(super) fn lengths_block(&mut self, plan: &Plan) -> Id {
        let (count, limit) = (plan.lengths.0.len(), limits::STRUCT_MEMBERS);
        if count > limit {
            let message = format!(
                "`array_lengths` needs a struct of {count} lengths, and SPIR-V's limit is {limit} members"
            );
            self.fail(Diagnostic::error(self.span, message));
        }
        let members = vec![self.ty(TypeId::U32); count];
        self.scalar_block(&members, 0, 0)
    }

    fn hoisted_ext(&mut self, instruction: u32, ty: Id, [left, right]: [Id; 2]) -> Id {
        let set = self.b.glsl_import();
        self.b.hoisted_op(op::ExtInst, ty, &[set, instruction, left, right])
    }
}
