//! Types written in the source: predeclared names and their template lists (§types).

use super::Checker;
use super::expression::{UNKNOWN, named};
use super::fold::fault_at;
use super::model::{ExprInfo, Meaning, OverrideSize, Stage};
use crate::base::List;
use crate::lang::{
    Access, AddressSpace, Dimension, Extension, Scalar, TexelFormat, Texture, TextureClass,
    TypeName,
};
use crate::limits;
use crate::source::Span;
use crate::syntax::ast::{ExprId, Tree};
use crate::types::{Count, Fallible, Fault, Properties, TypeId, TypeKind, View};

/// The length of an array or buffer, if `length` is a valid one.
pub fn check_length(length: i64, multiple_of: u32) -> Fallible<u32> {
    if length <= 0 {
        Err(Fault::new(format!("a length must be greater than 0, but this is {length}")))
    } else if length % i64::from(multiple_of) != 0 {
        Err(Fault::new(format!(
            "the size of a buffer must be a multiple of {multiple_of}, but this is {length}"
        )))
    } else {
        Ok(length as u32)
    }
}

impl Checker<'_> {
    pub(super) fn type_tree(&mut self, tree: Tree) -> TypeId {
        self.tree(tree);
        self.type_of(tree.root)
    }

    /// The type that a node names.
    pub(super) fn type_of(&mut self, id: ExprId) -> TypeId {
        let info = &self.exprs[id.index()];
        match info.meaning {
            Meaning::Type => return info.ty,
            Meaning::Generator(name) => self.wrong_template(id, name),
            _ => self.wrong_kind(id, "a type"),
        }
        TypeId::ERROR
    }

    pub(super) fn predeclared_type(
        &mut self,
        id: ExprId,
        name: TypeName,
        template: List<ExprId>,
    ) -> ExprInfo {
        let ty = if template.is_empty() {
            match self.complete_type(id, name) {
                Some(ty) => ty,
                None => return named(Meaning::Generator(name), TypeId::VOID),
            }
        } else {
            match self.generate_type(id, name, &self.ast.arguments[template]) {
                Some(ty) => ty,
                None => return UNKNOWN,
            }
        };
        named(Meaning::Type, ty)
    }

    /// The type of a name that needs no template list.
    fn complete_type(&mut self, id: ExprId, name: TypeName) -> Option<TypeId> {
        let (scalar, ty) = match name {
            TypeName::Scalar(scalar) => (scalar, TypeId::scalar(scalar)),
            TypeName::Vector(size, Some(scalar)) => (scalar, TypeId::vector(scalar, size)),
            TypeName::Matrix(columns, rows, Some(scalar)) => {
                (scalar, TypeId::matrix(scalar, columns, rows))
            }
            TypeName::Sampler { comparison } => {
                return Some(self.types.intern(TypeKind::Sampler { comparison }));
            }
            TypeName::DepthTexture(dimension) => {
                return Some(self.texture(dimension, TextureClass::Depth));
            }
            TypeName::DepthMultisampledTexture => {
                return Some(self.texture(Dimension::D2, TextureClass::DepthMultisampled));
            }
            TypeName::ExternalTexture => {
                return Some(self.texture(Dimension::D2, TextureClass::External));
            }
            TypeName::Buffer => return Some(self.types.intern(TypeKind::Buffer(Count::Runtime))),
            TypeName::AccelerationStructure
            | TypeName::RayQuery
            | TypeName::RayDesc
            | TypeName::RayIntersection => return Some(self.ray_type(id, name)),
            _ => return None,
        };
        self.require_scalar(scalar, self.span(id));
        Some(ty)
    }

    fn generate_type(
        &mut self,
        id: ExprId,
        name: TypeName,
        arguments: &[ExprId],
    ) -> Option<TypeId> {
        Some(match (name, arguments) {
            (TypeName::Vector(size, None), &[component]) => TypeId::vector(
                self.scalar_argument(
                    component,
                    |_| true,
                    "the component of a vector must be a scalar",
                )?,
                size,
            ),
            (TypeName::Matrix(columns, rows, None), &[component]) => {
                let scalar = self.scalar_argument(
                    component,
                    Scalar::is_float,
                    "the component of a matrix must be `f32` or `f16`",
                )?;
                TypeId::matrix(scalar, columns, rows)
            }
            (TypeName::Atomic, &[stored]) => {
                let scalar = self.scalar_argument(
                    stored,
                    |scalar| scalar.is_integer() || scalar == Scalar::F32,
                    "an atomic must hold `i32` or `u32`",
                )?;
                if scalar == Scalar::F32 {
                    self.require_dialect(self.span(id));
                }
                self.types.intern(TypeKind::Atomic(scalar))
            }
            (TypeName::Array, &[element]) => self.array_of(id, element, Some(Count::Runtime))?,
            (TypeName::Array, &[element, length]) => {
                let count = self.count(length, 1);
                self.array_of(id, element, count)?
            }
            (TypeName::BindingArray, [_] | [_, _]) => self.binding_array(id, arguments)?,
            (TypeName::Buffer, &[size]) => {
                let count = self.count(
                    size,
                    if self.ast.extensions.contains(Extension::F16) { 2 } else { 4 },
                )?;
                self.types.intern(TypeKind::Buffer(count))
            }
            (TypeName::Pointer, &[space, store]) => self.pointer(space, store, None)?,
            (TypeName::Pointer, &[space, store, access]) => {
                self.pointer(space, store, Some(access))?
            }
            (TypeName::SampledTexture(dimension), &[sampled]) => {
                let class = TextureClass::Sampled(self.sampled_type(sampled)?);
                self.texture(dimension, class)
            }
            (TypeName::MultisampledTexture, &[sampled]) => {
                let class = TextureClass::Multisampled(self.sampled_type(sampled)?);
                self.texture(Dimension::D2, class)
            }
            (TypeName::MultisampledArrayTexture, &[sampled]) => {
                let class = TextureClass::Multisampled(self.sampled_type(sampled)?);
                self.texture(Dimension::D2Array, class)
            }
            (TypeName::StorageTexture(dimension), &[format, access]) => {
                let class = self.storage_class(format, access)?;
                self.texture(dimension, class)
            }
            _ => {
                self.wrong_template(id, name);
                return None;
            }
        })
    }

    fn texture(&mut self, dimension: Dimension, class: TextureClass) -> TypeId {
        self.types.intern(TypeKind::Texture(Texture { dimension, class }))
    }

    fn storage_class(&mut self, format: ExprId, access: ExprId) -> Option<TextureClass> {
        use TexelFormat::{R32Sint, R32Uint, R64Uint};
        let span = self.span(format);
        let Meaning::TexelFormat(format) = self.exprs[format.index()].meaning else {
            self.wrong_kind(format, "a texel format");
            return None;
        };
        if format == R64Uint {
            self.require_dialect(span);
        }
        if !matches!(self.exprs[access.index()].meaning, Meaning::Generator(TypeName::Atomic)) {
            return Some(TextureClass::Storage(format, self.access_mode(access)?));
        }
        self.require_dialect(self.span(access));
        if !matches!(format, R32Uint | R32Sint | R64Uint) {
            let message = format!("a texture of `{format}` cannot be atomic");
            self.error_with_help(span, message, "use `r32uint`, `r32sint` or `r64uint`");
        }
        Some(TextureClass::Storage(format, Access::Atomic))
    }

    fn sampled_type(&mut self, id: ExprId) -> Option<Scalar> {
        let allowed = |scalar| matches!(scalar, Scalar::F32 | Scalar::I32 | Scalar::U32);
        self.scalar_argument(id, allowed, "a texture must be sampled as `f32`, `i32` or `u32`")
    }

    fn scalar_argument(
        &mut self,
        id: ExprId,
        allowed: fn(Scalar) -> bool,
        rule: &str,
    ) -> Option<Scalar> {
        let ty = self.type_of(id);
        match self.types.kind(ty) {
            TypeKind::Scalar(scalar) if allowed(scalar) => return Some(scalar),
            TypeKind::Error => {}
            _ => self.error(self.span(id), format!("{rule}, not `{}`", self.type_name(ty))),
        }
        None
    }

    fn array_of(&mut self, id: ExprId, element: ExprId, count: Option<Count>) -> Option<TypeId> {
        let ty = self.type_of(element);
        if !self.check_part(ty, self.span(element), "the element of an array") {
            return None;
        }
        let array = self.types.intern(TypeKind::Array { element: ty, count: count? });
        self.check_type_limits(array, self.span(id)).then_some(array)
    }

    /// Whether `ty` can be `what`: an array element, or a struct member other than the last.
    pub(super) fn check_part(&mut self, ty: TypeId, span: Span, what: &str) -> bool {
        const UNSIZED: Properties = Properties::RUNTIME_SIZED.with(Properties::OVERRIDE_SIZED);
        let is_plain = self.types.is(ty, Properties::PLAIN);
        let unsized_here = if self.is_translated { Properties::RUNTIME_SIZED } else { UNSIZED };
        if is_plain && !self.types.is(ty, unsized_here) {
            return true;
        }
        if ty != TypeId::ERROR {
            let reason =
                if is_plain { "its size is not fixed" } else { self.why_not_constructible(ty) };
            self.error(
                span,
                format!("`{}` cannot be {what}, because {reason}", self.type_name(ty)),
            );
        }
        false
    }

    pub(super) fn check_type_limits(&mut self, ty: TypeId, span: Span) -> bool {
        let message = if self.types[ty].depth as usize > limits::TYPE_DEPTH {
            format!("types nest deeper than the limit of {}", limits::TYPE_DEPTH)
        } else if self.types[ty].size == u32::MAX {
            "this type is past the size limit of 4 GiB".to_owned()
        } else {
            return true;
        };
        self.error(span, message);
        false
    }

    pub(super) fn count(&mut self, id: ExprId, multiple_of: u32) -> Option<Count> {
        const WHAT: &str = "a length";
        if !self.expect_integer(id, WHAT) || !self.require_stage(id, Stage::Override, WHAT) {
            return None;
        }
        if self.stage(id) == Stage::Const {
            let checked = check_length(self.constant_integer(id, WHAT)?, multiple_of);
            return checked
                .map(Count::Constant)
                .map_err(|fault| self.report(fault_at(self.span(id), &fault)))
                .ok();
        }
        // Two lengths are the same only if both are the name of one override.
        let fresh = self.override_sizes.len();
        let index = match self.exprs[id.index()].meaning {
            Meaning::Override(named) => {
                *self.named_sizes.entry(named.paired(multiple_of)).or_insert(fresh)
            }
            _ => fresh,
        };
        if index == fresh {
            self.override_sizes.push(OverrideSize {
                expr: Tree { first: self.ast.first_node(id), root: id },
                multiple_of,
            });
            self.types.override_size_names.push(self.text(self.span(id)).to_owned());
        }
        Some(Count::Override(index as u32))
    }

    fn pointer(&mut self, space: ExprId, store: ExprId, access: Option<ExprId>) -> Option<TypeId> {
        let view = self.view(space, access);
        let ty = self.type_of(store);
        let view = view?;
        self.check_pointee(ty, view, self.span(store))
            .then(|| self.types.intern(TypeKind::Pointer { store: ty, view }))
    }

    /// The address space and access mode in the template list of a `var` or `ptr`.
    pub(super) fn view(&mut self, space: ExprId, access: Option<ExprId>) -> Option<View> {
        let Meaning::AddressSpace(space) = self.exprs[space.index()].meaning else {
            self.wrong_kind(space, "an address space");
            return None;
        };
        let Some(written) = access else {
            return Some(View { space, access: space.default_access() });
        };
        let access = match self.exprs[written.index()].meaning {
            Meaning::Generator(TypeName::Atomic) => Access::Atomic,
            _ => self.access_mode(written)?,
        };
        let (message, help) = match (space, access) {
            (AddressSpace::Storage, Access::Write) => {
                ("`storage` memory cannot be write-only".to_owned(), "use `read_write`")
            }
            (AddressSpace::Storage, Access::Atomic) => {
                ("only a storage texture can have `atomic` access".to_owned(), "use `read_write`")
            }
            (AddressSpace::Storage, _) => return Some(View { space, access }),
            _ => (
                format!("the `{space}` address space takes no access mode"),
                "only `storage` has a choice of access mode",
            ),
        };
        self.error_with_help(self.span(written), message, help);
        None
    }

    fn access_mode(&mut self, id: ExprId) -> Option<Access> {
        let Meaning::Access(access) = self.exprs[id.index()].meaning else {
            self.wrong_kind(id, "an access mode");
            return None;
        };
        Some(access)
    }

    #[cold]
    fn wrong_template(&mut self, id: ExprId, name: TypeName) {
        let text = self.text(self.span(id));
        let word =
            text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or(text);
        let (wanted, example) = match name {
            TypeName::Vector(_, None) | TypeName::Matrix(_, _, None) => ("a component type", "f32"),
            TypeName::SampledTexture(_) | TypeName::MultisampledTexture => {
                ("a sampled type", "f32")
            }
            TypeName::Atomic => ("the type that it holds", "u32"),
            TypeName::Array => ("an element type and perhaps a length", "f32, 4"),
            TypeName::BindingArray => {
                ("a resource type and perhaps a length", "texture_2d<f32>, 16")
            }
            TypeName::Buffer => ("a size in bytes, or nothing", "64"),
            TypeName::Pointer => {
                ("an address space, a type and perhaps an access mode", "function, f32")
            }
            TypeName::StorageTexture(_) => {
                ("a texel format and an access mode", "rgba8unorm, write")
            }
            _ => return self.error(self.span(id), format!("`{word}` takes no template list")),
        };
        self.error_with_help(
            self.span(id),
            format!("`{word}` needs {wanted}"),
            &format!("for example, `{word}<{example}>`"),
        );
    }
}
