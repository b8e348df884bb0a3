//! The rules of wgpu's native extensions, spelled as naga spells them. Translated shaders may use
//! them without choosing the dialect.

use super::expression::typed;
use super::model::{ExprInfo, InterfaceItem, Meaning, Stage};
use super::{Checker, Model};
use crate::eval::Value;
use crate::lang::{
    AddressSpace, Builtin, BuiltinValue, EarlyDepthTest, Extension, Texture, TextureClass, TypeName,
};
use crate::options::Dialect;
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{AttributeName, Decl, ExprId, ExprKind, LocalKind};
use crate::types::{Count, ResultStruct, TypeId, TypeKind};

pub const HOW_TO_CHOOSE: &str = "`#[dialect = wgpu]` in the macro, or `--dialect wgpu`";

impl Checker<'_> {
    /// Reports the first construct of the dialect in a standard shader, and lets the rest pass.
    pub(super) fn require_dialect(&mut self, span: Span) {
        if self.dialect != Dialect::Wgpu && !self.is_translated {
            self.dialect = Dialect::Wgpu;
            let message =
                format!("`{}` is an extension of wgpu, not standard WGSL", self.text(span));
            self.error_with_help(
                span,
                message,
                &format!("choose the wgpu dialect: {HOW_TO_CHOOSE}"),
            );
        }
    }

    /// For what needs an `enable` as well as the dialect.
    pub(super) fn require_wgpu(&mut self, extension: Extension, span: Span) {
        if self.is_translated {
            return;
        }
        if self.dialect == Dialect::Wgpu {
            return self.require(extension, span);
        }
        self.require_dialect(span);
        self.extensions.insert(extension);
        if let Some(error) = self.diagnostics.last_mut() {
            error.notes.push(format!("it also needs `enable {extension};`"));
        }
    }

    pub(super) fn ray_constant(&mut self, id: ExprId, value: u16) -> ExprInfo {
        self.require_wgpu(Extension::WgpuRayQuery, self.span(id));
        let constant = self.constants.add(TypeId::U32, Value::Int(value.into()));
        ExprInfo { constant: Some(constant), ..typed(TypeId::U32, Stage::Const) }
    }

    pub(super) fn ray_type(&mut self, id: ExprId, name: TypeName) -> TypeId {
        self.require_wgpu(Extension::WgpuRayQuery, self.span(id));
        match name {
            TypeName::AccelerationStructure => self.types.intern(TypeKind::AccelerationStructure),
            TypeName::RayQuery => self.types.intern(TypeKind::RayQuery),
            TypeName::RayDesc => self.types.result_struct(ResultStruct::RayDesc),
            _ => self.types.result_struct(ResultStruct::RayIntersection),
        }
    }

    pub(super) fn binding_array(&mut self, id: ExprId, arguments: &[ExprId]) -> Option<TypeId> {
        self.require_wgpu(Extension::WgpuBindingArray, self.span(id));
        let element = self.type_of(arguments[0]);
        let count = match arguments.get(1) {
            Some(&length) => {
                self.constant_integer(length, "the length of a binding array")?;
                self.count(length, 1)?
            }
            None => Count::Runtime,
        };
        let help = match self.types.kind(element) {
            TypeKind::Error => return None,
            TypeKind::Texture(Texture { class: TextureClass::External, .. }) => {
                "declare each external texture by itself"
            }
            TypeKind::Struct(_)
            | TypeKind::Texture(_)
            | TypeKind::Sampler { .. }
            | TypeKind::AccelerationStructure => {
                return Some(self.types.intern(TypeKind::BindingArray { element, count }));
            }
            _ => "for an array of buffers, wrap what each holds in a struct",
        };
        let message = format!("a binding array cannot hold `{}`", self.type_name(element));
        self.error_with_help(self.span(arguments[0]), message, help);
        None
    }

    /// The type of a variable, with the length that the options give it if it is an open binding array.
    pub(super) fn with_given_count(&mut self, decl: &Decl, ty: TypeId) -> TypeId {
        let TypeKind::BindingArray { element, count: Count::Runtime } = self.types.kind(ty) else {
            return ty;
        };
        let name = self.source.written_name(decl.name.span);
        let given = |name: &str| self.binding_counts.iter().find(|given| given.0 == name);
        // The samplers that are split from a GLSL array are as many as its textures.
        let texture = name.strip_suffix("_sampler").filter(|_| self.is_translated);
        let Some(&(_, count)) = given(name).or_else(|| given(texture?)) else {
            return ty;
        };
        if count == 0 {
            self.error(
                decl.name.span,
                format!("the length given for `{name}` must be greater than 0"),
            );
        }
        self.types.intern(TypeKind::BindingArray { element, count: Count::Constant(count.max(1)) })
    }

    pub(super) fn require_builtin(&mut self, builtin: Builtin, call: Span, span: Span) {
        if builtin.is_ray_query() {
            self.require_wgpu(Extension::WgpuRayQuery, span);
        } else if builtin.is_texture_atomic() || builtin == Builtin::SubgroupBarrier {
            self.require_dialect(span);
        } else if builtin == Builtin::SubgroupBallot && self.argument_types.is_empty() {
            self.require_dialect(call);
        }
    }

    /// Whether a resource has `@coherent` or `@volatile`.
    pub(super) fn memory_attribute(
        &mut self,
        decl: &Decl,
        name: AttributeName,
        space: AddressSpace,
    ) -> bool {
        let Some(attribute) = self.attribute(decl.attributes, name) else { return false };
        self.require_dialect(attribute.span);
        if space != AddressSpace::Storage && !self.is_translated {
            self.error(attribute.span, format!("only a `storage` variable can be `@{name}`"));
        }
        true
    }

    pub(super) fn early_depth_test(
        &mut self,
        decl: &Decl,
        outputs: &[InterfaceItem],
    ) -> Option<EarlyDepthTest> {
        let attribute = self.attribute(decl.attributes, AttributeName::EarlyDepthTest)?;
        self.require_dialect(attribute.span);
        if let Some(extra) = attribute.words[1] {
            self.error(extra, "`@early_depth_test` takes one argument".to_owned());
        }
        let index =
            self.enumerant(attribute.words[0]?, EarlyDepthTest::NAMES, "early depth test")?;
        let test = EarlyDepthTest::ALL[index];
        let depth = outputs.iter().find(|item| item.io.builtin == Some(BuiltinValue::FragDepth));
        let (item, message, help) = match depth {
            Some(item) if item.io.depth_mode.is_some() => (
                item,
                "`frag_depth` cannot have a mode beside `@early_depth_test`",
                "keep one of the two",
            ),
            Some(item) if test == EarlyDepthTest::Force && !self.is_translated => (
                item,
                "a forced early depth test ignores `frag_depth`",
                "use `greater_equal` or `less_equal`, or do not write the depth",
            ),
            _ => return Some(test),
        };
        let error = Diagnostic::error(item.span, message).with_help(help);
        self.report(error.with_related(attribute.span, "the test is chosen here"));
        None
    }
}

impl Model {
    /// Whether a value is surely the same throughout a draw or dispatch, because it is made of
    /// constants, overrides, uniforms and immediates. Only so much of it is looked at.
    pub fn is_uniform(&self, value: ExprId) -> bool {
        const MOST_NODES: usize = 64;
        let mut pending = vec![value];
        for _ in 0..MOST_NODES {
            let Some(id) = pending.pop() else { return true };
            let info = self.expr(id);
            match (self.ast.exprs[id].kind, info.meaning) {
                _ if info.stage != Stage::Runtime => {}
                (_, Meaning::Global(global)) if !self.globals[global].view.access.writes() => {}
                (ExprKind::Local(local), _) if self.ast.locals[local].kind == LocalKind::Let => {
                    pending.extend(self.ast.locals[local].value.initializer.map(|tree| tree.root));
                }
                (ExprKind::Member { base, .. } | ExprKind::Unary { operand: base, .. }, _) => {
                    pending.push(base)
                }
                (
                    ExprKind::Index { base: left, index: right }
                    | ExprKind::Binary { left, right, .. },
                    _,
                ) => {
                    pending.extend([left, right]);
                }
                (ExprKind::Call { arguments, .. }, Meaning::Construct) => {
                    pending.extend(&self.ast.arguments[arguments])
                }
                (ExprKind::Call { arguments, .. }, Meaning::Builtin(builtin))
                    if builtin.is_const() =>
                {
                    pending.extend(&self.ast.arguments[arguments]);
                }
                _ => return false,
            }
        }
        false
    }
}
