//! Spells the values between the vertex and fragment stages as types, so that rustc checks that two stages link.

use std::marker::PhantomData;

/// The vertex stage `Self` writes `@location(LOCATION)`, with the type and interpolation `T`.
#[diagnostic::on_unimplemented(
    message = "the vertex stage `{Self}` does not provide `@location({LOCATION})` as the fragment stage takes it",
    label = "the fragment stage takes `{T}` there",
    note = "each fragment input needs a vertex output with the same location, type and `@interpolate`"
)]
pub trait Provides<const LOCATION: u32, T> {}

/// Every input of the fragment stage `Self` is an output of the vertex stage `V`.
pub trait LinksWith<V> {}

macro_rules! interpolations {
    ($($name:ident = $wgsl:literal,)*) => {$(
        #[doc = concat!("A `T` with `@interpolate(", $wgsl, ")`.")]
        pub struct $name<T>(PhantomData<T>);
    )*};
}

interpolations! {
    Perspective = "perspective, center",
    PerspectiveCentroid = "perspective, centroid",
    PerspectiveSample = "perspective, sample",
    Linear = "linear, center",
    LinearCentroid = "linear, centroid",
    LinearSample = "linear, sample",
    Flat = "flat, first",
    FlatEither = "flat, either",
}
