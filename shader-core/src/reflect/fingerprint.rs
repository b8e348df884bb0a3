//! A hash of the parts of an interface that a host program is built against.

use super::{
    BindingCount, EntryPoint, Io, IoVariable, Reflection, Resource, SampleKind, Stage, Type,
};

impl Reflection {
    /// Equal for two shaders that take the same bindings, overrides, inputs and outputs in the same
    /// way.
    ///
    /// Comments, positions, constants, the defaults of overrides and what only function bodies see
    /// do not count. It is the same on every machine, but may change with the version of this
    /// crate.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = Hasher { state: 0, structs: Vec::new() };
        for item in &self.structs {
            hasher.state = 0;
            hasher.add(&[item.size, item.align]);
            for member in &item.members {
                hasher.name(&member.declaration.name);
                hasher.add(&[member.offset]);
                hasher.ty(&member.ty);
            }
            hasher.structs.push(hasher.state);
        }
        hasher.state = 0;
        for binding in &self.bindings {
            hasher.name(&binding.declaration.name);
            let count = match binding.count {
                BindingCount::Single => 0,
                BindingCount::Fixed(count) => count,
                BindingCount::Unbounded => u32::MAX,
            };
            hasher.add(&[binding.group, binding.binding, count]);
            hasher.resource(&binding.resource);
        }
        for item in &self.overrides {
            hasher.name(&item.declaration.name);
            hasher.add(&[
                item.scalar as u32,
                item.id,
                item.has_explicit_id.into(),
                item.default.is_some().into(),
            ]);
            hasher.add(item.is_set_id.as_slice());
        }
        for entry_point in &self.entry_points {
            hasher.entry_point(entry_point, self);
        }
        hasher.state
    }
}

/// `DefaultHasher` may differ between the macro and the program, which compare their results.
struct Hasher {
    state: u64,
    /// The hash of each struct so far.
    structs: Vec<u64>,
}

impl Hasher {
    fn mix(&mut self, word: u64) {
        // Each step is one-to-one, and the odd constant is 2^64 over the golden ratio.
        self.state =
            (self.state ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }

    fn add(&mut self, words: &[u32]) {
        self.mix(words.len() as u64);
        for &word in words {
            self.mix(word as u64);
        }
    }

    fn name(&mut self, name: &str) {
        self.mix(name.len() as u64);
        for &byte in name.as_bytes() {
            self.mix(byte as u64);
        }
    }

    fn ty(&mut self, ty: &Type) {
        match *ty {
            Type::Scalar(scalar) | Type::Atomic(scalar) => self.add(&[0, scalar as u32]),
            Type::Vector { scalar, length } => self.add(&[1, scalar as u32, length]),
            Type::Matrix { scalar, columns, rows } => self.add(&[2, scalar as u32, columns, rows]),
            Type::Array { ref element, count, stride } => {
                self.add(&[3, count.unwrap_or(0), stride]);
                self.ty(element);
            }
            Type::Struct(index) => self.mix(self.structs[index]),
            Type::Buffer { size } => self.add(&[4, size.unwrap_or(0)]),
        }
    }

    fn resource(&mut self, resource: &Resource) {
        match *resource {
            Resource::Uniform(ref ty) => self.ty(ty),
            Resource::Storage { ref ty, access } => {
                self.add(&[5, access as u32]);
                self.ty(ty);
            }
            Resource::Texture { dimension, sample, multisampled } => {
                let sample =
                    if let SampleKind::Color(scalar) = sample { scalar as u32 } else { u32::MAX };
                self.add(&[6, dimension as u32, sample, multisampled.into()]);
            }
            Resource::StorageTexture { dimension, format, access } => {
                self.add(&[7, dimension as u32, access as u32]);
                self.name(format);
            }
            Resource::ExternalTexture => self.add(&[8]),
            Resource::Sampler { comparison } => self.add(&[9, comparison.into()]),
            Resource::AccelerationStructure => self.add(&[10]),
        }
    }

    fn entry_point(&mut self, entry_point: &EntryPoint, reflection: &Reflection) {
        self.name(&entry_point.declaration.name);
        self.add(&[entry_point.stage as u32]);
        self.variables(&entry_point.inputs);
        self.variables(&entry_point.outputs);
        // The host fills vertex attributes by name, so two of one type must not trade places.
        for input in &entry_point.inputs {
            if entry_point.stage == Stage::Vertex && matches!(input.io, Io::Location { .. }) {
                self.name(&entry_point.parameters[input.parameter]);
                self.name(&input.declaration.name);
            }
        }
        for size in entry_point.workgroup_size.iter().flatten().chain(&entry_point.subgroup_size) {
            self.add(size.as_u32().as_slice());
        }
        for &binding in &entry_point.bindings {
            self.add(&[11, binding as u32]);
        }
        for sampling in &entry_point.samplings {
            self.add(&[12, sampling.texture as u32, sampling.sampler as u32, sampling.kind as u32]);
        }
        for &feature in &entry_point.features {
            self.add(&[13, feature as u32]);
        }
        if let Some(immediate) = entry_point.immediate {
            self.ty(&reflection.immediates[immediate].ty);
        }
    }

    fn variables(&mut self, variables: &[IoVariable]) {
        self.add(&[variables.len() as u32]);
        for variable in variables {
            self.ty(&variable.ty);
            match variable.io {
                Io::Builtin(name) => self.name(name),
                Io::Location { location, blend_src, interpolation, sampling } => {
                    self.add(&[
                        variable.parameter as u32,
                        location,
                        interpolation as u32,
                        sampling as u32,
                    ]);
                    self.add(blend_src.as_slice());
                }
            }
        }
    }
}
