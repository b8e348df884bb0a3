//! The overloads of the texture functions (§texture-builtin-functions). They are regular enough to
//! be derived from the texture's type, which also gives an error the one signature that applies.

use super::overload::{self, Overload, Parameter, Pattern, Scalars};
use super::{Signature, mismatch};
use crate::lang::Builtin::{self, *};
use crate::lang::{Access, Dimension, Scalar, TexelFormat, Texture, TextureClass};
use crate::types::{Fallible, Fault, TypeId, TypeKind, Types};

pub fn resolve(types: &mut Types, builtin: Builtin, arguments: &[TypeId]) -> Fallible<Signature> {
    let is_texture = |index: usize| {
        index < arguments.len() && matches!(types.kind(arguments[index]), TypeKind::Texture(_))
    };
    let position = (builtin == TextureGather && !is_texture(0) && is_texture(1)) as usize;
    if arguments.is_empty() {
        return Err(Fault::new(format!("`{builtin}` needs a texture, but has no arguments")));
    }
    let TypeKind::Texture(texture) = types.kind(arguments[position]) else {
        return Err(mismatch::wrong_type(types, builtin.name(), "a texture", arguments[0]));
    };
    // The translator has held the call against GLSL's overloads, which include all of WGSL's.
    if let Some(needed) = unmet_requirement(builtin, texture).filter(|_| !types.is_translated) {
        let fault = mismatch::wrong_type(types, builtin.name(), needed, arguments[position]);
        return Err(fault.at(position).help(alternative(builtin, texture).map(str::to_owned)));
    }
    let mut row = Row::required(builtin, texture);
    let required = row.count;
    if types.is_translated && uses_sampler(builtin) {
        // GLSL has one kind of sampler.
        row.parameters[position + 1].1 = Pattern::Given;
    }
    row.add_optional(builtin, texture, types.is_translated);
    let result = Pattern::Exact(match builtin.is_texture_atomic() && types.is_translated {
        true => TypeId::scalar(texture.class.channel()),
        false => result(builtin, texture),
    });
    let overloads = [
        Overload { scalars: Scalars::ALL, parameters: &row.parameters[..required], result },
        Overload { scalars: Scalars::ALL, parameters: &row.parameters[..row.count], result },
    ];
    let overloads = &overloads[..1 + row.count - required];
    if matches!(row.parameters[position].1, Pattern::Given) {
        return overload::select(types, builtin, overloads, arguments, false);
    }
    Err(match position {
        0 => Fault::new(format!("`textureGather` of a `{texture}` needs the component to gather"))
            .help("put it first, counted from 0: `textureGather(0, …)`".to_owned()),
        _ => Fault::new("`textureGather` of a depth texture takes no component".to_owned()).at(0),
    })
}

/// Whether a resolved call ends in an offset. The types can be those before conversion.
pub fn has_offset(types: &Types, builtin: Builtin, arguments: &[TypeId]) -> bool {
    if !uses_sampler(builtin) {
        return false;
    }
    let ((TypeKind::Texture(texture), _) | (_, TypeKind::Texture(texture))) =
        (types.kind(arguments[0]), types.kind(arguments[1]))
    else {
        return false;
    };
    arguments.len() > Row::required(builtin, texture).count
}

const fn uses_sampler(builtin: Builtin) -> bool {
    compares(builtin)
        || matches!(
            builtin,
            TextureGather
                | TextureSample
                | TextureSampleBias
                | TextureSampleGrad
                | TextureSampleLevel
                | TextureSampleBaseClampToEdge
        )
}

const fn compares(builtin: Builtin) -> bool {
    matches!(builtin, TextureGatherCompare | TextureSampleCompare | TextureSampleCompareLevel)
}

const fn has_levels(class: TextureClass) -> bool {
    matches!(class, TextureClass::Sampled(_) | TextureClass::Depth)
}

/// The kind of texture that the function needs, if this is not one.
fn unmet_requirement(builtin: Builtin, texture: Texture) -> Option<&'static str> {
    let Texture { dimension, class } = texture;
    let is_float = matches!(class, TextureClass::Sampled(Scalar::F32));
    let is_depth = matches!(class, TextureClass::Depth);
    let (is_met, requirement) = match builtin {
        TextureSample | TextureSampleLevel => {
            (is_float || is_depth, "a sampled texture of `f32` or a depth texture")
        }
        TextureSampleBias | TextureSampleGrad => {
            (is_float && dimension != Dimension::D1, "a 2D, 3D or cube texture of `f32`")
        }
        TextureSampleBaseClampToEdge => (
            (is_float && dimension == Dimension::D2) || matches!(class, TextureClass::External),
            "a `texture_2d<f32>` or a `texture_external`",
        ),
        TextureGather => (
            has_levels(class) && !matches!(dimension, Dimension::D1 | Dimension::D3),
            "a 2D or cube texture that can be sampled",
        ),
        TextureLoad if dimension.is_cube() => (false, "a texture that is not a cube"),
        TextureLoad => (
            !matches!(class, TextureClass::Storage(_, access) if !access.reads()),
            "a texture that can be read",
        ),
        TextureStore => (
            matches!(class, TextureClass::Storage(_, access) if access.writes()),
            "a storage texture with `write` or `read_write` access",
        ),
        TextureNumLayers => (dimension.is_array(), "an array texture"),
        TextureNumLevels => (has_levels(class), "a texture with mip levels"),
        TextureNumSamples => (class.is_multisampled(), "a multisampled texture"),
        TextureAtomicMin | TextureAtomicMax => (
            matches!(class, TextureClass::Storage(_, Access::Atomic)),
            "a storage texture with `atomic` access",
        ),
        _ if builtin.is_texture_atomic() => (
            matches!(class, TextureClass::Storage(format, Access::Atomic) if format != TexelFormat::R64Uint),
            "an `r32uint` or `r32sint` storage texture with `atomic` access",
        ),
        _ if compares(builtin) => (is_depth, "a depth texture that is not multisampled"),
        _ => return None,
    };
    if is_met { None } else { Some(requirement) }
}

fn alternative(builtin: Builtin, texture: Texture) -> Option<&'static str> {
    match texture.class {
        TextureClass::Storage(_, access) if builtin == TextureLoad || builtin == TextureStore => {
            Some(match access.reads() {
                true => "declare the texture with `write` or `read_write` access",
                false => "declare the texture with `read` or `read_write` access",
            })
        }
        _ if builtin == TextureLoad => Some("read a cube with `textureSampleLevel`"),
        _ if !uses_sampler(builtin) => None,
        TextureClass::External => Some("use `textureSampleBaseClampToEdge` or `textureLoad`"),
        TextureClass::Sampled(Scalar::F32) if compares(builtin) => {
            Some("declare it as a depth texture, such as `texture_depth_2d`")
        }
        TextureClass::Sampled(Scalar::F32) | TextureClass::Depth => None,
        _ => Some("this texture cannot be filtered; read its texels with `textureLoad`"),
    }
}

fn result(builtin: Builtin, texture: Texture) -> TypeId {
    match builtin {
        TextureDimensions if texture.dimension.is_cube() => TypeId::vector(Scalar::U32, 2),
        TextureDimensions => TypeId::vector(Scalar::U32, texture.dimension.coordinates()),
        TextureNumLayers | TextureNumLevels | TextureNumSamples => TypeId::U32,
        TextureStore => TypeId::VOID,
        TextureGather | TextureGatherCompare => TypeId::vector(texture.class.channel(), 4),
        _ if builtin.is_texture_atomic() => TypeId::VOID,
        _ if texture.class.is_depth() || compares(builtin) => TypeId::F32,
        _ => TypeId::vector(texture.class.channel(), 4),
    }
}

struct Row {
    parameters: [Parameter; 8],
    count: usize,
}

const INDEX: Pattern = Pattern::Index(1);
const F32: Pattern = Pattern::Exact(TypeId::F32);

impl Row {
    fn required(builtin: Builtin, texture: Texture) -> Row {
        const EMPTY: Row = Row { parameters: [("", Pattern::Given); 8], count: 0 };
        let mut row = EMPTY;
        row.add_required(builtin, texture);
        row
    }

    fn add(&mut self, name: &'static str, pattern: Pattern) {
        self.parameters[self.count] = (name, pattern);
        self.count += 1;
    }

    fn add_required(&mut self, builtin: Builtin, texture: Texture) {
        let Texture { dimension, class } = texture;
        let position = Pattern::Exact(TypeId::vector(Scalar::F32, dimension.coordinates()));
        if builtin == TextureGather && !class.is_depth() {
            self.add("component", INDEX);
        }
        self.add("t", Pattern::Given);
        if uses_sampler(builtin) {
            self.add("s", Pattern::Sampler { comparison: compares(builtin) });
            self.add("coords", position);
        } else if matches!(builtin, TextureLoad | TextureStore) || builtin.is_texture_atomic() {
            self.add("coords", Pattern::Index(dimension.coordinates()));
        } else {
            return;
        }
        if texture.takes_layer() {
            self.add("array_index", INDEX);
        }
        match builtin {
            TextureSampleBias => self.add("bias", F32),
            TextureSampleLevel => self.add("level", if class.is_depth() { INDEX } else { F32 }),
            TextureSampleGrad => {
                self.add("ddx", position);
                self.add("ddy", position);
            }
            TextureLoad if has_levels(class) && dimension != Dimension::Buffer => {
                self.add("level", INDEX)
            }
            TextureLoad if class.is_multisampled() => self.add("sample_index", INDEX),
            TextureStore => self.add("value", Pattern::Exact(TypeId::vector(class.channel(), 4))),
            _ if builtin.is_texture_atomic() => {
                let texel = Pattern::Exact(TypeId::scalar(class.channel()));
                if builtin == TextureAtomicCompSwap {
                    self.add("compare", texel);
                }
                self.add("value", texel)
            }
            _ if compares(builtin) => self.add("depth_ref", F32),
            _ => {}
        }
    }

    fn add_optional(
        &mut self,
        builtin: Builtin,
        Texture { dimension, class }: Texture,
        is_translated: bool,
    ) {
        if builtin == TextureDimensions && has_levels(class) {
            self.add("level", INDEX);
        } else if uses_sampler(builtin)
            && builtin != TextureSampleBaseClampToEdge
            && !dimension.is_cube()
            && (dimension != Dimension::D1 || is_translated)
        {
            let offset = TypeId::vector(Scalar::I32, dimension.coordinates());
            self.add("offset", Pattern::Exact(offset));
        }
    }
}
