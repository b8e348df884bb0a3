//! Containers and numeric helpers that know nothing of WGSL.
//!
//! Cargo runs a macro unoptimised, where indexing a `Vec` is a chain of calls and indexing a boxed
//! slice is two instructions. The containers here exist for that reason.

mod arena;
mod bit_set;
mod claims;
mod half;
mod id;
mod ids;
mod sort;
mod spelling;

pub use arena::{Arena, CACHED_WORDS, filled, zeroed};
pub use bit_set::BitSet;
pub use claims::Claims;
pub use half::{F16_MAX, f16_from_bits, f16_to_bits, power_of_two, round_to_f16};
pub use id::{Id, List};
pub use ids::Ids;
pub use sort::sort_by_key;
pub use spelling::suggest;
