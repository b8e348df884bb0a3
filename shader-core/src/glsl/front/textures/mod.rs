//! The texture and image functions.
//!
//! GLSL packs the layer, the depth reference and the projective divisor into one coordinate. WGSL
//! takes them apart, so each call becomes a template that swizzles it.

mod sampling;

use super::Front;
use crate::glsl::error::{Error, Place, Result};
use crate::glsl::names::Name;
use crate::glsl::tree::{ExprId, ExprKind, flag, usage};
use crate::glsl::types::{Dimension, Image, ImageClass, Scalar, Type};

#[derive(Clone, Copy)]
pub enum Function {
    Sample {
        projective: bool,
        level: Level,
        offset: bool,
    },
    Gather {
        offset: bool,
    },
    Fetch {
        offset: bool,
    },
    Size,
    Levels,
    Samples,
    Load,
    Store,
    /// With the name of the operation.
    Atomic(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Implicit,
    Explicit,
    Gradients,
}

impl Function {
    fn applies_to(self, image: Image) -> bool {
        let has_levels = !image.multisampled && image.dimension != Dimension::Buffer;
        match self {
            Function::Sample { .. } | Function::Levels => has_levels,
            Function::Gather { .. } => {
                has_levels && matches!(image.dimension, Dimension::Two | Dimension::Cube)
            }
            Function::Samples => image.multisampled,
            _ => true,
        }
    }

    pub fn named(name: &[u8]) -> Option<Function> {
        if let Some(operation) = name.strip_prefix(b"imageAtomic") {
            let operations = ["Add", "Min", "Max", "And", "Or", "Xor", "Exchange", "CompSwap"];
            return operations
                .into_iter()
                .find(|known| known.as_bytes() == operation)
                .map(Function::Atomic);
        }
        let (stem, offset) =
            name.strip_suffix(b"Offset").map_or((name, false), |stem| (stem, true));
        let (projective, level) = match (stem, offset) {
            (b"texture", _) => (false, Level::Implicit),
            (b"textureLod", _) => (false, Level::Explicit),
            (b"textureGrad", _) => (false, Level::Gradients),
            (b"textureProj", _) => (true, Level::Implicit),
            (b"textureProjLod", _) => (true, Level::Explicit),
            (b"textureProjGrad", _) => (true, Level::Gradients),
            (b"textureGather", _) => return Some(Function::Gather { offset }),
            (b"texelFetch", _) => return Some(Function::Fetch { offset }),
            (b"textureSize" | b"imageSize", false) => return Some(Function::Size),
            (b"textureQueryLevels", false) => return Some(Function::Levels),
            (b"textureSamples" | b"imageSamples", false) => return Some(Function::Samples),
            (b"imageLoad", false) => return Some(Function::Load),
            (b"imageStore", false) => return Some(Function::Store),
            _ => return None,
        };
        Some(Function::Sample { projective, level, offset })
    }
}

/// A call whose arguments are being matched, one after another.
struct Call {
    image: Image,
    arguments: Vec<ExprId>,
    next: usize,
    mismatch: bool,
    place: Place,
}

impl Call {
    fn has_more(&self) -> bool {
        self.next < self.arguments.len()
    }
}

const READ: u8 = flag::DYNAMIC | flag::GUARDED;

impl Front<'_> {
    /// Returns `None` if the arguments match no overload.
    pub(super) fn texture_function(
        &mut self,
        function: Function,
        name: Name,
        arguments: &[ExprId],
        place: Place,
    ) -> Result<Option<ExprId>> {
        let Some(Type::Image(image)) = arguments.first().map(|&first| self.ty(first)) else {
            return Ok(None);
        };
        let needs_sampler = matches!(function, Function::Sample { .. } | Function::Gather { .. });
        if self.text(name).starts_with("image") != (image.class == ImageClass::Storage)
            || (needs_sampler && image.class != ImageClass::Combined)
        {
            return Ok(None);
        }
        let call =
            &mut Call { image, arguments: arguments.to_vec(), next: 1, mismatch: false, place };
        let texel = Type::vector(image.scalar, 4);
        let (text, ty, usage) = match function {
            Function::Sample { projective, level, offset } => {
                let ty = if image.shadow { Type::FLOAT } else { texel };
                (self.sample(call, projective, level, offset)?, ty, sampling_usage(image))
            }
            Function::Gather { offset } => {
                (self.gather(call, offset)?, texel, sampling_usage(image))
            }
            Function::Fetch { offset } => (self.fetch(call, offset), texel, usage::SAMPLED),
            Function::Size => self.size(call),
            Function::Levels => ("i32(textureNumLevels($0))".into(), Type::INT, 0),
            Function::Samples => ("i32(textureNumSamples($0))".into(), Type::INT, 0),
            Function::Load => (
                format!("textureLoad($0, {})", self.texel_address(call, None)),
                texel,
                usage::IMAGE_READ,
            ),
            Function::Store => {
                let address = self.texel_address(call, None);
                (
                    format!("textureStore($0, {address}, ${})", self.take(call, texel)),
                    Type::Void,
                    usage::WRITTEN,
                )
            }
            Function::Atomic(operation) => self.image_atomic(call, operation),
        };
        call.mismatch |= !function.applies_to(image);
        if call.mismatch || call.has_more() {
            return Ok(None);
        }
        if let Some(construct) = beyond_wgsl(function, image, &text) {
            self.note_extension(construct, place);
        }
        let flags = READ | self.use_handle(arguments[0], usage)?;
        Ok(Some(self.template(text.into(), ty, flags, &call.arguments, place)))
    }

    /// Converts the next argument to `ty`, and returns its number.
    fn take(&mut self, call: &mut Call, ty: Type) -> usize {
        match call.arguments.get(call.next).map(|&argument| self.convert(argument, ty)) {
            Some(Ok(converted)) => call.arguments[call.next] = converted,
            _ => call.mismatch = true,
        }
        call.next += 1;
        call.next - 1
    }

    /// Records a use of a texture and its sampler, and returns the flags that it adds.
    fn use_handle(&mut self, handle: ExprId, used: u16) -> Result<u8> {
        if let ExprKind::Combine(texture, sampler) = self.program.exprs[handle].kind {
            self.use_handle(sampler, used)?;
            return self.use_handle(texture, used);
        }
        let Some(root) = self.program.root(handle) else { return Ok(0) };
        let qualifiers = self.program.variables[root].qualifiers;
        let (reads, writes) = (used & usage::IMAGE_READ != 0, used & usage::WRITTEN != 0);
        if (reads && qualifiers.writeonly) || (writes && qualifiers.readonly) {
            let (verb, word) =
                if qualifiers.readonly { ("written", "readonly") } else { ("read", "writeonly") };
            return Err(Error::new(
                self.place_of(handle),
                format!("this image cannot be {verb}, because it is `{word}`"),
            ));
        }
        self.note_usage(root, used);
        if writes {
            self.note_effect();
        }
        Ok(if writes { flag::EFFECTS } else { 0 })
    }

    fn fetch(&mut self, call: &mut Call, offset: bool) -> String {
        let image = call.image;
        call.mismatch |= image.shadow || image.dimension == Dimension::Cube;
        let address = self.texel_address(call, offset.then_some(3));
        let level = match image.dimension {
            Dimension::Buffer => String::new(),
            _ => format!(", ${}", self.take(call, Type::INT)),
        };
        if offset {
            self.take(call, Type::vector(Scalar::Int, image.axes()));
        }
        format!("textureLoad($0, {address}{level})")
    }

    /// Integer coordinates and layer. `offset` is the number of an argument to add to the coordinates.
    fn texel_address(&mut self, call: &mut Call, offset: Option<usize>) -> String {
        // The third coordinate of a cube image counts the faces of all its layers.
        let layered = call.image.arrayed && call.image.dimension != Dimension::Cube;
        let axes = call.image.axes();
        let size = axes + layered as u8;
        self.take(call, Type::vector(Scalar::Int, size));
        let mut text = match offset {
            Some(at) => format!("{} + #{at}", leading(axes, size).replace('$', "#")),
            None => leading(axes, size).into(),
        };
        if layered {
            text = text + ", " + COMPONENTS[axes as usize];
        }
        text
    }

    fn size(&mut self, call: &mut Call) -> (String, Type, u16) {
        let image = call.image;
        let has_levels = image.class != ImageClass::Storage
            && !image.multisampled
            && image.dimension != Dimension::Buffer;
        let level =
            if has_levels { format!(", ${}", self.take(call, Type::INT)) } else { String::new() };
        let axes = if image.dimension == Dimension::Cube { 2 } else { image.axes() };
        let ty = Type::vector(Scalar::Int, axes + image.arrayed as u8);
        let size = format!("textureDimensions($0{level})");
        let text = match image.arrayed {
            true => format!("$T(vec{}u({size}, textureNumLayers($0)))", axes + 1),
            false => format!("$T({size})"),
        };
        (text, ty, 0)
    }

    fn image_atomic(&mut self, call: &mut Call, operation: &str) -> (String, Type, u16) {
        let ty = Type::vector(call.image.scalar, 1);
        call.mismatch |= ty == Type::FLOAT;
        let prefix = if matches!(operation, "Exchange" | "CompSwap") { "gl_" } else { "" };
        let mut operands = self.texel_address(call, None);
        for _ in 0..1 + (operation == "CompSwap") as u8 {
            operands += &format!(", ${}", self.take(call, ty));
        }
        (
            format!("{prefix}textureAtomic{operation}($0, {operands})"),
            ty,
            usage::ATOMIC | usage::IMAGE_READ | usage::WRITTEN,
        )
    }
}

/// What a call uses that only an internal extension provides.
fn beyond_wgsl(function: Function, image: Image, text: &str) -> Option<&'static str> {
    match function {
        Function::Atomic(_) => Some("an atomic operation on an image"),
        Function::Sample { .. } if image.scalar != Scalar::Float => {
            Some("sampling an integer texture")
        }
        Function::Sample { offset, .. } if image.dimension == Dimension::One => {
            let is_plain = !offset
                && !text.starts_with("textureSampleBias")
                && !text.starts_with("textureSampleGrad");
            (!is_plain).then_some("a bias, gradient or offset on a 1D texture")
        }
        _ => None,
    }
}

/// The components of the coordinate, which is always argument 1.
const COMPONENTS: [&str; 4] = ["#1.x", "#1.y", "#1.z", "#1.w"];

/// The first `axes` components of a coordinate of `size`.
fn leading(axes: u8, size: u8) -> &'static str {
    if axes == size { "$1" } else { ["#1.x", "#1.xy", "#1.xyz"][axes as usize - 1] }
}

fn sampling_usage(image: Image) -> u16 {
    if image.shadow { usage::COMPARED } else { usage::SAMPLED }
}
