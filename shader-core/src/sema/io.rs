//! The attributes of shader inputs and outputs, as far as they can be checked without an entry point
//! (§stage-inputs-outputs).

use super::Checker;
use crate::base::{Claims, List, suggest};
use crate::lang::{BuiltinValue, DepthMode, Extension, Interpolation, Io, Sampling, Scalar};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{Attribute, AttributeName};
use crate::types::{Count, Member, TypeId, TypeKind};

const MOST_CLIP_DISTANCES: u32 = 8;

impl Checker<'_> {
    /// Reads the interface attributes of something of type `ty`.
    pub(super) fn io(&mut self, attributes: List<Attribute>, ty: TypeId) -> Io {
        let mut io = Io::default();
        let errors = self.errors;
        let attributes = &self.ast.attributes[attributes];
        for attribute in attributes {
            match attribute.name {
                AttributeName::Location => io.location = Some(self.location(attribute, ty)),
                AttributeName::Builtin => self.builtin_attribute(attribute, ty, &mut io),
                AttributeName::Interpolate => self.interpolate(attribute, &mut io),
                AttributeName::Invariant => io.invariant = true,
                AttributeName::BlendSrc => {
                    self.require(Extension::DualSourceBlending, attribute.span);
                    io.blend_src = self.attribute_value(attribute, 0, 1);
                }
                _ => {}
            }
        }
        if attributes.len() > 1 || io.location.is_none() {
            for attribute in attributes {
                if self.errors == errors {
                    self.check_companions(attribute, io);
                }
            }
        }
        self.has_broken_io |= self.errors > errors;
        io
    }

    fn check_companions(&mut self, attribute: &Attribute, io: Io) {
        let rule = match attribute.name {
            AttributeName::Builtin if io.location.is_some() => {
                "cannot be combined with `@location`"
            }
            AttributeName::Interpolate | AttributeName::BlendSrc if io.location.is_none() => {
                "needs `@location`"
            }
            AttributeName::Invariant if io.builtin != Some(BuiltinValue::Position) => {
                "needs `@builtin(position)`"
            }
            _ => return,
        };
        self.error(attribute.span, format!("`@{}` {rule}", attribute.name));
    }

    /// After an error, a number that no other location has.
    fn location(&mut self, attribute: &Attribute, ty: TypeId) -> u32 {
        if !matches!(ty.lanes(), Some((scalar, _)) if scalar != Scalar::Bool) && ty != TypeId::ERROR
        {
            let help = match self.types.kind(ty) {
                TypeKind::Matrix { .. } => "pass each column at a location of its own",
                TypeKind::Struct(_) => "put `@location` on the members of the struct",
                TypeKind::Array { .. } => "pass each element at a location of its own",
                _ => "a location holds a number or a vector of numbers",
            };
            self.error_with_help(
                attribute.span,
                format!("a location cannot hold `{}`", self.type_name(ty)),
                help,
            );
        }
        if matches!(ty.lanes(), Some((scalar, _)) if scalar.size() == 8) {
            let message = format!("a location cannot hold `{}`", self.type_name(ty));
            self.error_with_help(
                attribute.span,
                message,
                "pass each 64-bit value as a `vec2<u32>`, with `bitcast`",
            );
        }
        self.attribute_value(attribute, 0, u32::MAX).unwrap_or(u32::MAX - attribute.span.start)
    }

    fn builtin_attribute(&mut self, attribute: &Attribute, ty: TypeId, io: &mut Io) {
        use BuiltinValue::*;
        let word = attribute.words[0].expect("the parser requires one");
        let known = &BuiltinValue::NAMES
            [..if self.is_translated { BuiltinValue::NAMES.len() } else { PointSize as usize }];
        let Some(index) = self.enumerant(word, known, "builtin value") else { return };
        let builtin = BuiltinValue::ALL[index];
        io.builtin = Some(builtin);
        match builtin {
            ViewIndex => self.require_dialect(word),
            ClipDistances => self.require(Extension::ClipDistances, word),
            PrimitiveIndex => self.require(Extension::PrimitiveIndex, word),
            SubgroupInvocationId | SubgroupSize | SubgroupId | NumSubgroups => {
                self.require(Extension::Subgroups, word)
            }
            _ => {}
        }
        match attribute.words[1] {
            Some(mode) if builtin == FragDepth => {
                io.depth_mode = self
                    .enumerant(mode, DepthMode::NAMES, "depth mode")
                    .map(|index| DepthMode::ALL[index]);
            }
            Some(extra) => {
                self.error(extra, "only `frag_depth` takes a second argument".to_owned())
            }
            None => {}
        }
        self.check_builtin_type(builtin, ty, word);
    }

    fn check_builtin_type(&mut self, builtin: BuiltinValue, ty: TypeId, span: Span) {
        use BuiltinValue::*;
        let wanted = match builtin {
            ClipDistances => match self.types.kind(ty) {
                TypeKind::Array { element, count: Count::Constant(..=MOST_CLIP_DISTANCES) }
                    if element == TypeId::F32 =>
                {
                    ty
                }
                _ => TypeId::VOID,
            },
            Position => TypeId::vector(Scalar::F32, 4),
            PointCoord | SamplePosition => TypeId::vector(Scalar::F32, 2),
            FrontFacing => TypeId::BOOL,
            FragDepth | PointSize => TypeId::F32,
            LocalInvocationId | GlobalInvocationId | WorkgroupId | NumWorkgroups => {
                TypeId::vector(Scalar::U32, 3)
            }
            _ => TypeId::U32,
        };
        if ty != wanted && ty != TypeId::ERROR {
            let wanted = match builtin {
                ClipDistances => format!("an array of up to {MOST_CLIP_DISTANCES} `f32`"),
                _ => format!("`{}`", self.type_name(wanted)),
            };
            self.error(span, format!("`{builtin}` must be {wanted}, not `{}`", self.type_name(ty)));
        }
    }

    fn interpolate(&mut self, attribute: &Attribute, io: &mut Io) {
        let word = attribute.words[0].expect("the parser requires one");
        let Some(index) = self.enumerant(word, Interpolation::NAMES, "interpolation type") else {
            return;
        };
        let interpolation = Interpolation::ALL[index];
        io.interpolation = Some(interpolation);
        let Some(word) = attribute.words[1] else { return };
        let Some(index) = self.enumerant(word, Sampling::NAMES, "interpolation sampling") else {
            return;
        };
        let sampling = Sampling::ALL[index];
        io.sampling = Some(sampling);
        let is_flat = interpolation == Interpolation::Flat;
        if is_flat != matches!(sampling, Sampling::First | Sampling::Either) {
            let help = if is_flat {
                "use `first` or `either`"
            } else {
                "use `center`, `centroid` or `sample`"
            };
            self.error_with_help(
                word,
                format!("`{interpolation}` interpolation cannot sample at `{sampling}`"),
                help,
            );
        }
    }

    /// The index of a context-dependent name among `known`.
    pub(super) fn enumerant(&mut self, word: Span, known: &[&str], what: &str) -> Option<usize> {
        let name = self.text(word);
        let index = crate::lang::position(known, name);
        if index.is_none() {
            // `global_id` is too far from `global_invocation_id` to be a slip of the finger.
            let has_its_words =
                |known: &&&str| name.split('_').all(|word| known.split('_').any(|it| it == word));
            let help = suggest(name, known.iter().copied())
                .or_else(|| {
                    known.iter().find(has_its_words).map(|it| format!("did you mean `{it}`?"))
                })
                .unwrap_or_else(|| format!("the choices are `{}`", known.join("`, `")));
            self.error_with_help(word, format!("unknown {what} `{name}`"), &help);
        }
        index
    }

    /// The rules for the locations of any struct, whether or not an entry point uses it.
    pub(super) fn check_member_locations(&mut self, members: &[Member]) {
        let mut located = Claims::default();
        let mut blended = None;
        for member in members {
            match (member.io.location, member.io.blend_src) {
                (Some(location), None) => self.claim_location(&mut located, location, member.span),
                (Some(_), Some(_)) => blended = Some(member.span),
                (None, _) => {}
            }
        }
        let Some(span) = blended else { return };
        let sources: Vec<_> =
            members.iter().filter(|member| member.io.location.is_some()).collect();
        let slot = |member: &Member| (member.io.location, member.io.blend_src);
        let is_pair =
            |first, second| slot(first) == (Some(0), Some(0)) && slot(second) == (Some(0), Some(1));
        match sources[..] {
            [first, second] if is_pair(first, second) || is_pair(second, first) => {
                if first.ty != second.ty {
                    self.error(span, "both blend sources must have the same type".to_owned());
                }
            }
            _ => self.error_with_help(
                span,
                "dual-source blending needs exactly two outputs at location 0".to_owned(),
                "write `@location(0) @blend_src(0)` on one member and `@location(0) @blend_src(1)` on another",
            ),
        }
    }

    pub(super) fn claim_location(&mut self, located: &mut Claims<Span>, location: u32, span: Span) {
        if let Some(earlier) = located.claim(location.into(), span) {
            self.report(
                Diagnostic::error(span, format!("location {location} is used twice"))
                    .with_related(earlier, "first used here"),
            );
        }
    }
}
