//! Checks that a render pipeline's vertex buffers, stages and targets fit together.
//!
//! wgpu skips all of this for passthrough shaders. It runs on both routes, so that they give the same errors.

use super::error::Error;
use super::render::RenderState;
use super::table::{EntryInfo, Varying};
use crate::Scalar;
use wgpu::{ColorTargetState, TextureSampleType, VertexFormat};

macro_rules! mismatch {
    ($($message:tt)*) => { return Err(Error::Mismatch(format!($($message)*))) };
}

pub(super) fn check(
    vertex: &EntryInfo,
    buffers: &[wgpu::VertexBufferLayout<'_>],
    fragment: Option<&EntryInfo>,
    targets: &[Option<ColorTargetState>],
    state: &RenderState<'_>,
) -> Result<(), Error> {
    check_stage(vertex, wgpu::ShaderStages::VERTEX)?;
    check_vertex_buffers(vertex, buffers)?;
    if let Some(fragment) = fragment {
        check_stage(fragment, wgpu::ShaderStages::FRAGMENT)?;
        check_varyings(vertex, fragment)?;
        check_targets(fragment, targets, state.depth_stencil.as_ref())?;
    }
    if state.multisample.alpha_to_coverage_enabled {
        check_coverage(fragment)?;
    }
    Ok(())
}

/// The entry point is of this stage. The generated types say so too, but safe code could implement their traits.
fn check_stage(entry: &EntryInfo, stage: wgpu::ShaderStages) -> Result<(), Error> {
    if entry.stage != stage {
        mismatch!("`{}` is not an entry point of {stage:?}", entry.name);
    }
    Ok(())
}

/// Every input has an attribute of the same kind of number.
fn check_vertex_buffers(
    vertex: &EntryInfo,
    buffers: &[wgpu::VertexBufferLayout<'_>],
) -> Result<(), Error> {
    for input in vertex.inputs {
        let mut attributes = buffers.iter().flat_map(|buffer| buffer.attributes);
        match attributes.find(|attribute| attribute.shader_location == input.location) {
            None => mismatch!("no vertex buffer provides `{input}` of `{}`", vertex.name),
            Some(&wgpu::VertexAttribute { format, .. }) => {
                if !is_same_kind(input.scalar, vertex_scalar(format)) {
                    mismatch!("the format {format:?} cannot feed `{input}` of `{}`", vertex.name);
                }
            }
        }
    }
    Ok(())
}

/// Every fragment input is a vertex output with the same type and interpolation.
fn check_varyings(vertex: &EntryInfo, fragment: &EntryInfo) -> Result<(), Error> {
    match fragment.inputs.iter().find(|input| !vertex.outputs.contains(input)) {
        None => Ok(()),
        Some(input) => mismatch!(
            "`{}` does not provide `{input}` with @interpolate({}), which `{}` takes",
            vertex.name,
            input.interpolation,
            fragment.name
        ),
    }
}

/// Every target that is written has an output that can fill it, and a written depth has an attachment.
fn check_targets(
    fragment: &EntryInfo,
    targets: &[Option<ColorTargetState>],
    depth_stencil: Option<&wgpu::DepthStencilState>,
) -> Result<(), Error> {
    let name = fragment.name;
    if fragment.writes_depth && !depth_stencil.is_some_and(|state| state.format.has_depth_aspect())
    {
        mismatch!("`{name}` writes `frag_depth`, but the pipeline has no depth attachment");
    }
    for (location, target) in (0..).zip(targets) {
        let Some(target) = target else { continue };
        match fragment.outputs.iter().find(|output| output.location == location) {
            Some(output) => check_target(fragment, output, target)?,
            None if target.write_mask.is_empty() => {}
            None => {
                mismatch!("colour target {location} is written, but `{name}` has no output there")
            }
        }
    }
    Ok(())
}

/// Coverage comes from the alpha at location 0. wgpu checks this on neither route.
fn check_coverage(fragment: Option<&EntryInfo>) -> Result<(), Error> {
    let has_alpha = |output: &Varying| {
        (output.location, output.components) == (0, 4) && is_same_kind(output.scalar, Scalar::F32)
    };
    if !fragment.is_some_and(|fragment| fragment.outputs.iter().any(has_alpha)) {
        mismatch!("alpha to coverage needs a fragment output of four floats at `@location(0)`");
    }
    Ok(())
}

fn check_target(
    fragment: &EntryInfo,
    output: &Varying,
    target: &ColorTargetState,
) -> Result<(), Error> {
    let (name, format) = (fragment.name, target.format);
    let scalar = match format.sample_type(None, None) {
        Some(TextureSampleType::Float { .. }) => Scalar::F32,
        Some(TextureSampleType::Sint) => Scalar::I32,
        Some(TextureSampleType::Uint) if format != wgpu::TextureFormat::R64Uint => Scalar::U32,
        _ => mismatch!("{format:?} cannot be a colour target"),
    };
    if !is_same_kind(output.scalar, scalar) || output.components < u32::from(format.components()) {
        mismatch!("`{output}` of `{name}` cannot fill a target of format {format:?}");
    }
    let Some(wgpu::BlendState { color, alpha }) = target.blend else { return Ok(()) };
    if output.components < 4
        && [color.src_factor, color.dst_factor].iter().any(|f| f.uses_source_alpha())
    {
        mismatch!("the blend state uses the source alpha, but `{output}` of `{name}` has none");
    }
    let factors = [color.src_factor, color.dst_factor, alpha.src_factor, alpha.dst_factor];
    if !fragment.dual_source && factors.iter().any(|factor| factor.uses_second_blend_source()) {
        mismatch!("the blend state uses a second source, but `{name}` has no `@blend_src` outputs");
    }
    Ok(())
}

/// Whether a format that yields one type can feed or receive the other. The width of a float is free.
fn is_same_kind(shader: Scalar, format: Scalar) -> bool {
    shader == format || (shader, format) == (Scalar::F16, Scalar::F32)
}

fn vertex_scalar(format: VertexFormat) -> Scalar {
    use VertexFormat as F;
    match format {
        F::Uint8 | F::Uint8x2 | F::Uint8x4 | F::Uint16 | F::Uint16x2 | F::Uint16x4 => Scalar::U32,
        F::Uint32 | F::Uint32x2 | F::Uint32x3 | F::Uint32x4 => Scalar::U32,
        F::Sint8 | F::Sint8x2 | F::Sint8x4 | F::Sint16 | F::Sint16x2 | F::Sint16x4 => Scalar::I32,
        F::Sint32 | F::Sint32x2 | F::Sint32x3 | F::Sint32x4 => Scalar::I32,
        F::Float64 | F::Float64x2 | F::Float64x3 | F::Float64x4 => Scalar::F64,
        _ => Scalar::F32,
    }
}
