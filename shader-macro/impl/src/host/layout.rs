//! Works out the bytes of a struct, and whether Rust's `repr(C)` layout happens to be the same.
//!
//! A wrong answer here cannot make a struct `Pod` by mistake: the generated code asserts that rustc
//! gives it the same size.

use super::HostTypes;
use crate::config::Math;
use crate::shader::Shader;
use shader_core::reflect::{Scalar, Type};

/// WebGPU aligns vertex strides to this, and each attribute to this or its size if that is less.
const VERTEX_ALIGN: u32 = 4;
/// glam's four-lane types are SIMD vectors on most targets.
const SIMD_ALIGN: u32 = 16;

/// What Rust makes of a field.
struct Extent {
    /// Of its bytes.
    size: u32,
    host_align: u32,
    is_plain: bool,
}

pub fn lay_out(types: &mut HostTypes, shaders: &[Shader], id: usize) {
    let host = &types.structs[id];
    let (reflected, shader, is_packed) = (host.reflected(shaders), host.shader(), host.is_packed);
    let (mut end, mut host_align, mut is_plain) = (0_u32, 1, true);
    for index in 0..host.fields.len() {
        let field = &types.structs[id].fields[index];
        let extent = match &field.format {
            Some(format) => {
                Extent { size: format.size, host_align: format.size / format.count, is_plain: true }
            }
            None => types.extent(shaders, shader, &reflected.members[field.member].ty),
        };
        let offset = if is_packed {
            end.next_multiple_of(extent.size.min(VERTEX_ALIGN))
        } else {
            field.offset
        };
        is_plain &= extent.is_plain && offset == end && offset % extent.host_align == 0;
        host_align = host_align.max(extent.host_align);
        end = offset.saturating_add(extent.size);
        let field = &mut types.structs[id].fields[index];
        (field.offset, field.size) = (offset, extent.size);
    }
    let host = &mut types.structs[id];
    (host.size, host.align) = if is_packed {
        (end.next_multiple_of(VERTEX_ALIGN), VERTEX_ALIGN)
    } else {
        (reflected.size, reflected.align)
    };
    host.is_plain = is_plain && end == host.size && end % host_align == 0;
    host.host_align = host_align;
}

impl HostTypes {
    fn extent(&self, shaders: &[Shader], shader: usize, ty: &Type) -> Extent {
        let is_glam = shaders[shader].config.math == Math::Glam;
        let (host_align, is_plain) = match *ty {
            Type::Vector { scalar: Scalar::F32, length: 4 }
            | Type::Matrix { scalar: Scalar::F32, columns: 2, rows: 2 }
            | Type::Matrix { scalar: Scalar::F32, columns: 4, rows: 4 }
                if is_glam =>
            {
                (SIMD_ALIGN, true)
            }
            Type::Scalar(scalar) | Type::Atomic(scalar) | Type::Vector { scalar, .. } => {
                (scalar.size(), true)
            }
            Type::Matrix { scalar, rows, .. } => (scalar.size(), rows != 3),
            Type::Array { ref element, count, stride } => {
                let element = self.extent(shaders, shader, element);
                (element.host_align, element.is_plain && element.size == stride && count.is_some())
            }
            // Only rustc knows how a reused type is laid out.
            Type::Struct(index) => match self.of(shader, index) {
                Some(inner) => (inner.host_align, inner.is_plain && inner.reused.is_none()),
                None => (1, false),
            },
            Type::Buffer { size } => (1, size.is_some()),
        };
        Extent { size: ty.size(&shaders[shader].reflection.structs), host_align, is_plain }
    }
}
