//! Changes to a shader's interface. Reflection describes them and lowering makes them.

mod external;

pub(crate) use external::ExternalSlots;
