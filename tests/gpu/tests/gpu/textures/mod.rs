//! Every texture function on every texture type. Expected values follow from the specification and
//! from what the textures hold, and wgpu's own compiler must give them too.

pub mod external;
mod loads;
mod sampling;
pub mod scene;
mod storage;
