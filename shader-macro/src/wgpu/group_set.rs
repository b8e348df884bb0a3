//! Lets rustc check that the bind groups passed to `bind` are the ones that a pipeline uses.
//!
//! A caller passes one group or a tuple, in any order: each group knows its own index. The `At` parameters record
//! where in the tuple a group was found. They keep the implementations apart, and rustc infers them.

use super::group::{BindGroup, DynamicOffsets, WithOffsets};

/// No bind group (`()`), one (`&group` or `group.at([..])`), or a tuple of them.
pub trait Groups {
    /// Calls `set` with the index, the wgpu object and the dynamic offsets of each group.
    fn for_each(&self, set: &mut dyn FnMut(u32, &wgpu::BindGroup, &[u32]));
}

/// `Self` has a bind group with the layout `L`.
#[diagnostic::on_unimplemented(
    message = "the pipeline needs a bind group made from `{L}`",
    label = "no such group here"
)]
pub trait Holds<L, At> {}

/// `Self` has a bind group for each layout of `List`, which is `(First, (Second, ()))`.
#[diagnostic::on_unimplemented(
    message = "a bind group that the pipeline uses is missing",
    note = "the pipeline uses `{List}`"
)]
pub trait HoldsAll<List, At> {}

impl<T> HoldsAll<(), ()> for T {}

impl<T, L, Rest, At, RestAt> HoldsAll<(L, Rest), (At, RestAt)> for T where
    T: Holds<L, At> + HoldsAll<Rest, RestAt>
{
}

/// A position in a tuple, or in a merged group.
pub struct Position<const N: usize>;

impl<L> Holds<L, ()> for &BindGroup<L> {}
impl<A, B> Holds<A, Position<0>> for &BindGroup<(A, B)> {}
impl<A, B> Holds<B, Position<1>> for &BindGroup<(A, B)> {}
impl<'a, L, M, At, const N: usize> Holds<L, At> for WithOffsets<'a, M, N> where
    &'a BindGroup<M>: Holds<L, At>
{
}

impl<L: DynamicOffsets<0>> Groups for &BindGroup<L> {
    fn for_each(&self, set: &mut dyn FnMut(u32, &wgpu::BindGroup, &[u32])) {
        set(self.index(), self.raw(), &[]);
    }
}

impl<L, const N: usize> Groups for WithOffsets<'_, L, N> {
    fn for_each(&self, set: &mut dyn FnMut(u32, &wgpu::BindGroup, &[u32])) {
        set(self.group.index(), self.group.raw(), &self.offsets);
    }
}

impl Groups for () {
    fn for_each(&self, _: &mut dyn FnMut(u32, &wgpu::BindGroup, &[u32])) {}
}

macro_rules! tuples {
    ($(($($member:ident $position:tt),*))*) => {$(
        impl<$($member: Groups),*> Groups for ($($member,)*) {
            fn for_each(&self, set: &mut dyn FnMut(u32, &wgpu::BindGroup, &[u32])) {
                $(self.$position.for_each(set);)*
            }
        }
        tuples!(@holds [$($member)*] $($member $position)*);
    )*};
    (@holds $all:tt $($member:ident $position:tt)*) => { $(tuples!(@one $all $member $position);)* };
    (@one [$($all:ident)*] $member:ident $position:tt) => {
        impl<L, At, $($all),*> Holds<L, (Position<$position>, At)> for ($($all,)*) where
            $member: Holds<L, At>
        {
        }
    };
}

// wgpu allows at most eight groups.
tuples! {
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}

/// Sets each group. A second group for one index would silently replace the first, so that panics.
#[track_caller]
pub(super) fn set_all(groups: &impl Groups, mut set: impl FnMut(u32, &wgpu::BindGroup, &[u32])) {
    let (mut seen, mut repeated) = (0_u32, None);
    groups.for_each(&mut |index, group, offsets| {
        let bit = 1_u32.checked_shl(index).unwrap_or(0);
        if seen & bit != 0 {
            repeated = Some(index);
        }
        seen |= bit;
        set(index, group, offsets);
    });
    if let Some(index) = repeated {
        panic!(
            "two bind groups were given for @group({index}): join them with `BindGroup::merged`"
        );
    }
}
