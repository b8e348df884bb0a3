//! The texture functions that go through a sampler.

use super::{COMPONENTS, Call, Front, Level, leading};
use crate::glsl::Stage;
use crate::glsl::error::{Error, Result};
use crate::glsl::types::{Dimension, Scalar, Type};

impl Front<'_> {
    pub(super) fn sample(
        &mut self,
        call: &mut Call,
        projective: bool,
        level: Level,
        offset: bool,
    ) -> Result<String> {
        let image = call.image;
        let mut operands = self.sample_coordinates(call, projective);
        let mut function = "textureSample";
        let mut level_zero = self.stage != Stage::Fragment;
        self.needs.derivatives |= !level_zero && level == Level::Implicit;
        let mut explicit = Vec::new();
        match level {
            Level::Implicit => {}
            Level::Explicit => explicit.push(self.take(call, Type::FLOAT)),
            Level::Gradients => {
                let gradient = Type::vector(Scalar::Float, image.axes());
                explicit.extend([self.take(call, gradient), self.take(call, gradient)]);
            }
        }
        let offset = if offset { Some(self.offset(call)?) } else { None };
        if level == Level::Implicit && call.has_more() {
            self.require_stage(Stage::Fragment, "a sampling bias", call.place)?;
            explicit.push(self.take(call, Type::FLOAT));
        }
        if call.mismatch {
            return Ok(operands);
        }
        if image.shadow {
            let is_zero = |&at: &usize| {
                let argument = call.arguments[at];
                self.flags(argument) == 0
                    && self
                        .program
                        .value(argument)
                        .is_some_and(|value| value.iter().all(|n| n.float() == 0.0))
            };
            if !explicit.iter().all(is_zero) {
                return Err(Error::unsupported(
                    call.place,
                    "a shadow lookup with a level, bias or gradient other than 0",
                ));
            }
            level_zero |= level != Level::Implicit;
            function =
                if level_zero { "textureSampleCompareLevel" } else { "textureSampleCompare" };
        } else if !explicit.is_empty() {
            function =
                ["textureSampleBias", "textureSampleLevel", "textureSampleGrad"][level as usize];
            operands.extend(explicit.iter().map(|at| format!(", ${at}")));
        } else if level_zero {
            function = "textureSampleLevel";
            operands += ", 0.0";
        }
        operands.extend(offset.map(|at| format!(", ${at}")));
        Ok([function, "($0, ~0, ", &operands, ")"].concat())
    }

    /// The coordinates, layer and depth reference of a lookup.
    fn sample_coordinates(&mut self, call: &mut Call, projective: bool) -> String {
        let image = call.image;
        let axes = image.axes();
        // A shadow coordinate keeps its reference in the third component at the earliest.
        let reference = (axes + image.arrayed as u8).max(2);
        let mut size =
            if image.shadow { (reference + 1).min(4) } else { axes + image.arrayed as u8 };
        if projective {
            call.mismatch |= image.arrayed || image.dimension == Dimension::Cube;
            let given = call.arguments.get(1).and_then(|&argument| self.ty(argument).lanes());
            size = if given.is_some_and(|shape| shape.rows == 4) { 4 } else { (size + 1).min(4) };
        }
        self.take(call, Type::vector(Scalar::Float, size));
        let divisor = if projective {
            [" / ", COMPONENTS[size as usize - 1]].concat()
        } else {
            String::new()
        };
        let mut text = [leading(axes, size), &divisor].concat();
        if image.arrayed {
            text += &format!(", i32(round({}))", COMPONENTS[axes as usize]);
        }
        match image.shadow {
            true if reference == 4 => text + &format!(", ${}", self.take(call, Type::FLOAT)),
            true => text + ", " + COMPONENTS[reference as usize] + &divisor,
            false => text,
        }
    }

    fn offset(&mut self, call: &mut Call) -> Result<usize> {
        call.mismatch |= call.image.dimension == Dimension::Cube;
        let at = self.take(call, Type::vector(Scalar::Int, call.image.axes()));
        if !call.mismatch && self.flags(call.arguments[at]) != 0 {
            return Err(Error::unsupported(
                self.place_of(call.arguments[at]),
                "a texel offset that is not a constant",
            ));
        }
        Ok(at)
    }

    pub(super) fn gather(&mut self, call: &mut Call, offset: bool) -> Result<String> {
        let shadow = std::mem::take(&mut call.image.shadow);
        let mut operands = self.sample_coordinates(call, false);
        if shadow {
            operands += &format!(", ${}", self.take(call, Type::FLOAT));
        }
        if offset {
            operands += &format!(", ${}", self.offset(call)?);
        }
        if shadow {
            return Ok(format!("textureGatherCompare($0, ~0, {operands})"));
        }
        let mut component = 0;
        if let Some(&argument) = call.arguments.get(call.next) {
            call.next += 1;
            component = self.constant_integer(argument, "the component to gather")?;
        }
        Ok(format!("textureGather({component}, $0, ~0, {operands})"))
    }
}
