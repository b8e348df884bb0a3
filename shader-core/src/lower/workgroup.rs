//! Zeroes workgroup memory at the start of an entry point, with all invocations sharing the work.

use super::Lowerer;
use super::place::{PlaceId, Step};
use crate::lang::{AddressSpace, Builtin, BuiltinValue};
use crate::sema::model::EntryPoint;
use crate::spirv::{Id, op};
use crate::types::{Properties, TypeId, TypeKind};

/// One invocation zeroes a value of up to this many bytes.
const WHOLE_BYTES: u32 = 64;
/// Structs stop being taken apart after this many pieces, since nesting can double them.
const PIECES: usize = 256;

/// A part of a variable that is zeroed in one store for each combination of its array indices.
struct Piece {
    variable: PlaceId,
    path: Vec<Link>,
    /// The `u32` number of stores.
    count: Id,
}

#[derive(Clone, Copy)]
struct Link {
    ty: TypeId,
    kind: LinkKind,
}

#[derive(Clone, Copy)]
enum LinkKind {
    Member(u32),
    /// Each element of an array with this `u32` count.
    Each(Id),
}

impl Lowerer<'_> {
    pub(super) fn zero_workgroup_memory(&mut self, entry: &EntryPoint) {
        let mut variables = Vec::new();
        for &id in &entry.reach.globals {
            if self.model.globals[id].view.space == AddressSpace::Workgroup {
                variables.push(id);
            }
        }
        if variables.is_empty() {
            return;
        }
        self.drop_overwritten(entry, &mut variables);
        let mut pieces = Vec::new();
        for id in variables {
            let (global, variable) = (&self.model.globals[id], self.global_place(id));
            if let TypeKind::Buffer(size) = self.types.kind(global.ty) {
                let count = self.word_count(size);
                let path = vec![Link { ty: TypeId::U32, kind: LinkKind::Each(count) }];
                pieces.push(Piece { variable: self.places[variable].parent, path, count });
            } else {
                self.split(variable, global.ty, &mut Vec::new(), &mut pieces);
            }
        }
        if pieces.is_empty() {
            return;
        }
        let index = self.builtin_input(BuiltinValue::LocalInvocationIndex);
        let [x, y, z] = self.workgroup_size;
        let area = self.product(x, y);
        let invocations = self.product(area, z);
        for group in pieces.chunk_by(|first, second| first.count == second.count) {
            self.zero_pieces(group, index, invocations);
        }
        self.barrier(Builtin::WorkgroupBarrier);
    }

    fn split(
        &mut self,
        variable: PlaceId,
        ty: TypeId,
        path: &mut Vec<Link>,
        pieces: &mut Vec<Piece>,
    ) {
        let is_large =
            self.types[ty].size > WHOLE_BYTES && self.types.is(ty, Properties::HAS_ARRAY);
        match self.types.kind(ty) {
            TypeKind::Array { element, count }
                if is_large || self.types.is(ty, Properties::OVERRIDE_SIZED) =>
            {
                path.push(Link { ty: element, kind: LinkKind::Each(self.fixed_count(count)) });
                self.split(variable, element, path, pieces);
                path.pop();
            }
            TypeKind::Struct(declared) if is_large && pieces.len() < PIECES => {
                for (index, member) in self.types.structs[declared].members.iter().enumerate() {
                    path.push(Link { ty: member.ty, kind: LinkKind::Member(index as u32) });
                    self.split(variable, member.ty, path, pieces);
                    path.pop();
                }
            }
            _ => {
                let mut count = self.uint(1);
                for link in path.iter() {
                    if let LinkKind::Each(elements) = link.kind {
                        count = self.product(count, elements);
                    }
                }
                pieces.push(Piece { variable, path: path.clone(), count });
            }
        }
    }

    /// The number of invocations in a workgroup, if no override can change it and a `u32` holds it.
    pub(super) fn known_invocations(&self) -> Option<u32> {
        let [x, y, z] = self.workgroup_size;
        self.known_value(x)?.checked_mul(self.known_value(y)?)?.checked_mul(self.known_value(z)?)
    }

    /// The product of two `u32` constants, either of which may be specialised.
    fn product(&mut self, left: Id, right: Id) -> Id {
        match (self.known_value(left), self.known_value(right)) {
            (Some(left), Some(right)) => self.uint(left.saturating_mul(right)),
            (Some(1), _) => right,
            (_, Some(1)) => left,
            _ => self.specialized_op(op::IMul, TypeId::U32, &[left, right]),
        }
    }

    /// The pieces all have the same number of stores.
    fn zero_pieces(&mut self, pieces: &[Piece], index: Id, invocations: Id) {
        let count = pieces[0].count;
        let mut body = |this: &mut Self, index| {
            for piece in pieces {
                this.zero_piece(piece, index);
            }
        };
        let least = self.known_value(invocations).unwrap_or(1);
        if count == invocations {
            body(self, index);
        } else if self.maximum(count) > least {
            self.for_each_index([index, count, invocations], &mut body);
        } else {
            let has_work = self.op(op::ULessThan, TypeId::BOOL, &[index, count]);
            let merge = self.b.begin_if(has_work, true);
            body(self, index);
            self.b.end_if(merge);
        }
    }

    /// Splits `rest` into an index for each array, with the innermost changing fastest.
    fn zero_piece(&mut self, piece: &Piece, mut rest: Id) {
        let outermost = piece.path.iter().position(|link| matches!(link.kind, LinkKind::Each(_)));
        let mut steps = Vec::new();
        for (depth, link) in piece.path.iter().enumerate().rev() {
            steps.push(match link.kind {
                LinkKind::Member(member) => Step::Fixed(member),
                LinkKind::Each(_) if Some(depth) == outermost => Step::Dynamic(rest, TypeId::U32),
                LinkKind::Each(count) => {
                    let index = self.op(op::UMod, TypeId::U32, &[rest, count]);
                    rest = self.op(op::UDiv, TypeId::U32, &[rest, count]);
                    Step::Dynamic(index, TypeId::U32)
                }
            });
        }
        let mut place = piece.variable;
        for link in &piece.path {
            place = self.step(place, steps.pop().expect("a step for each link"), link.ty);
        }
        let zero = self.zero(self.places[place].ty);
        self.store(place, zero);
    }
}
