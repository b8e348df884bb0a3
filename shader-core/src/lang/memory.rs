//! Address spaces and access modes.

spelled_enum! {
    /// Where a variable lives. `handle`, for textures and samplers, cannot be written in source.
    AddressSpace {
        Function = "function", Private = "private", Workgroup = "workgroup", Uniform = "uniform",
        Storage = "storage", Immediate = "immediate", Handle = "handle",
    }
}

spelled_enum! {
    /// What may be done with memory. `atomic` is for storage textures in the wgpu dialect.
    Access {
        Read = "read", Write = "write", ReadWrite = "read_write", Atomic = "atomic",
    }
}

impl AddressSpace {
    /// The access mode when none is written.
    pub const fn default_access(self) -> Access {
        match self {
            AddressSpace::Function | AddressSpace::Private | AddressSpace::Workgroup => {
                Access::ReadWrite
            }
            _ => Access::Read,
        }
    }

    /// Whether the host sees this memory, so that its layout matters.
    pub const fn is_host_visible(self) -> bool {
        matches!(self, AddressSpace::Uniform | AddressSpace::Storage | AddressSpace::Immediate)
    }
}

impl Access {
    /// Whether it allows reading.
    pub const fn reads(self) -> bool {
        !matches!(self, Access::Write)
    }

    /// Whether it allows writing.
    pub const fn writes(self) -> bool {
        !matches!(self, Access::Read)
    }
}
