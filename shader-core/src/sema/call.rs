//! Calls of declared functions, builtin functions and value constructors.

use super::Checker;
use super::expression::{UNKNOWN, later, typed};
use super::model::{ExprInfo, FunctionId, Meaning, Stage};
use crate::base::List;
use crate::builtin::{self, Signature};
use crate::lang::{Builtin, Extension, TypeName};
use crate::limits;
use crate::source::Diagnostic;
use crate::syntax::ast::{ExprId, ExprKind};
use crate::types::{Count, Properties, TypeId, TypeKind};

/// A call whose arguments are values. Their types are in `Checker::argument_types`.
#[derive(Clone, Copy)]
struct Call {
    id: ExprId,
    callee: ExprId,
    arguments: List<ExprId>,
    /// The latest stage of an argument.
    stage: Stage,
    has_constant: bool,
}

impl Checker<'_> {
    pub(super) fn call(&mut self, id: ExprId, callee: ExprId, arguments: List<ExprId>) -> ExprInfo {
        let mut call = Call { id, callee, arguments, stage: Stage::Const, has_constant: false };
        let mut is_valid = true;
        self.argument_types.truncate(0);
        let mut position = arguments.start as usize;
        while position < arguments.end as usize {
            let argument = self.ast.arguments.at(position);
            let (ty, stage) = (self.value(argument), self.stage(argument));
            self.argument_types.push(ty);
            is_valid &= ty.raw != TypeId::ERROR.raw;
            call.stage = later(call.stage, stage);
            call.has_constant |= matches!(stage, Stage::Const);
            position += 1;
        }
        let ExprInfo { meaning, ty, stage, .. } = self.exprs[callee.index()];
        match (stage, meaning) {
            (Stage::Unevaluated, Meaning::Function(function)) => self.function_call(call, function),
            (Stage::Unevaluated, Meaning::Type | Meaning::Generator(_) | Meaning::Builtin(_))
                if !is_valid =>
            {
                UNKNOWN
            }
            (Stage::Unevaluated, Meaning::Builtin(builtin)) => self.builtin_call(call, builtin),
            (_, Meaning::Type) => self.construct(call, ty),
            (_, Meaning::Generator(TypeName::Array)) => self.inferred_array(call),
            (_, Meaning::Generator(name @ (TypeName::Vector(..) | TypeName::Matrix(..)))) => {
                self.construct_numeric(call, name)
            }
            _ => {
                self.wrong_kind(callee, "a function or a type that can be constructed");
                UNKNOWN
            }
        }
    }

    #[inline(always)]
    fn argument(&self, call: Call, position: usize) -> ExprId {
        self.ast.arguments.at(call.arguments.start as usize + position)
    }

    fn function_call(&mut self, call: Call, id: FunctionId) -> ExprInfo {
        let function = &self.functions[id];
        let (syntax, result, name) =
            (function.syntax, function.result, self.ast.decls[function.decl].name.span);
        if function.stage.is_some() {
            let error = Diagnostic::error(
                self.span(call.callee),
                format!("the entry point `{}` cannot be called", self.text(name)),
            );
            self.report(
                error
                    .with_related(name, "declared here")
                    .with_help("move the shared code to a function of its own"),
            );
        }
        if call.arguments.len() != syntax.parameters.len() {
            let error = self.wrong_count(call, syntax.parameters.len());
            self.report(error.with_related(name, "declared here"));
        } else {
            let mut position = 0;
            while position < syntax.parameters.len() {
                self.pass_argument(self.argument(call, position), syntax.locals.at(position));
                position += 1;
            }
        }
        self.note_call(id);
        ExprInfo { meaning: Meaning::Function(id), ..typed(result, Stage::Runtime) }
    }

    fn pass_argument(&mut self, argument: ExprId, parameter: crate::syntax::ast::LocalId) {
        let (found, wanted) = (self.exprs[argument.index()].ty, self.locals[parameter.index()].ty);
        if found == wanted
            || found == TypeId::ERROR
            || wanted == TypeId::ERROR
            || self.narrows_buffer(found, wanted)
        {
            return;
        }
        if self.types.converts(found, wanted) {
            return self.convert(argument, wanted);
        }
        let error = self.type_error(argument, wanted);
        self.report(
            error.with_related(
                self.ast.locals[parameter].name.span,
                "the parameter is declared here",
            ),
        );
    }

    /// A pointer to a buffer can be passed as one to a smaller or unsized buffer.
    fn narrows_buffer(&self, from: TypeId, to: TypeId) -> bool {
        let (
            TypeKind::Pointer { store: from, view },
            TypeKind::Pointer { store: to, view: wanted },
        ) = (self.types.kind(from), self.types.kind(to))
        else {
            return false;
        };
        view == wanted
            && match (self.types.kind(from), self.types.kind(to)) {
                (TypeKind::Buffer(_), TypeKind::Buffer(Count::Runtime)) => true,
                (
                    TypeKind::Buffer(Count::Constant(from)),
                    TypeKind::Buffer(Count::Constant(to)),
                ) => from >= to,
                _ => false,
            }
    }

    fn builtin_call(&mut self, mut call: Call, builtin: Builtin) -> ExprInfo {
        let ExprKind::Name { template, .. } = self.ast.exprs[call.callee].kind else {
            unreachable!("a callee is a name")
        };
        let template = match template.len() {
            0 => None,
            1 => Some(self.type_of(self.ast.arguments[template.at(0)])),
            _ => {
                self.error(
                    self.span(call.callee),
                    format!("`{builtin}` has too many template arguments"),
                );
                return UNKNOWN;
            }
        };
        if matches!(template, Some(ty) if ty == TypeId::ERROR) {
            return UNKNOWN;
        }
        if !builtin.is_const() {
            call.stage = Stage::Runtime;
        }
        let all_const = matches!(call.stage, Stage::Const);
        let signature = match builtin::resolve_builtin(
            &mut self.types,
            builtin,
            template,
            self.argument_types.as_slice(),
            all_const,
        ) {
            Ok(signature) => signature,
            Err(fault) => return self.mismatch(call.id, &fault),
        };
        self.convert_arguments(call, &signature);
        if !builtin.is_const() {
            self.check_runtime_builtin(call, builtin, &signature);
        }
        let info =
            ExprInfo { meaning: Meaning::Builtin(builtin), ..typed(signature.result, call.stage) };
        let is_view = matches!(builtin, Builtin::BufferView | Builtin::BufferArrayView);
        if call.has_constant || is_view { self.folded(call.id, info) } else { info }
    }

    fn check_runtime_builtin(&mut self, call: Call, builtin: Builtin, signature: &Signature) {
        if builtin.is_subgroup() {
            self.require(Extension::Subgroups, self.span(call.callee));
        }
        self.require_builtin(builtin, self.span(call.id), self.span(call.callee));
        let mut must_be_const = builtin::const_argument(
            &self.types,
            builtin,
            &signature.parameters[..call.arguments.len()],
        );
        while must_be_const != 0 {
            let argument = self.argument(call, must_be_const.trailing_zeros() as usize);
            self.require_stage(argument, Stage::Const, &format!("this argument of `{builtin}`"));
            must_be_const &= must_be_const - 1;
        }
        self.note_builtin(builtin, self.span(call.callee));
    }

    fn convert_arguments(&mut self, call: Call, signature: &Signature) {
        let mut position = 0;
        while call.has_constant && position < call.arguments.len() {
            self.convert(self.argument(call, position), signature.parameters[position]);
            position += 1;
        }
    }

    fn construct(&mut self, call: Call, ty: TypeId) -> ExprInfo {
        match self.types.kind(ty) {
            TypeKind::Scalar(scalar) => self.construct_numeric(call, TypeName::Scalar(scalar)),
            TypeKind::Vector { scalar, size } => {
                self.construct_numeric(call, TypeName::Vector(size, Some(scalar)))
            }
            TypeKind::Matrix { scalar, columns, rows } => {
                self.construct_numeric(call, TypeName::Matrix(columns, rows, Some(scalar)))
            }
            TypeKind::Error => UNKNOWN,
            _ if self.types.is(ty, Properties::CONSTRUCTIBLE) => self.construct_aggregate(call, ty),
            _ => {
                let message = format!(
                    "`{}` cannot be constructed, because {}",
                    self.type_name(ty),
                    self.why_not_constructible(ty)
                );
                self.error(self.span(call.callee), message);
                UNKNOWN
            }
        }
    }

    fn construct_numeric(&mut self, call: Call, name: TypeName) -> ExprInfo {
        match builtin::resolve_constructor(
            &self.types,
            name,
            self.argument_types.as_slice(),
            matches!(call.stage, Stage::Const),
        ) {
            Ok(signature) => {
                self.convert_arguments(call, &signature);
                self.constructed(call, signature.result)
            }
            Err(fault) => self.mismatch(call.id, &fault),
        }
    }

    fn construct_aggregate(&mut self, call: Call, ty: TypeId) -> ExprInfo {
        let count = call.arguments.len();
        if count != 0 && count != self.types.child_count(ty) {
            let error = self.wrong_count(call, self.types.child_count(ty));
            self.report(error.with_help("give a value for every part, or none at all for zeros"));
            return typed(ty, call.stage);
        }
        if count > limits::ARRAY_VALUE_ELEMENTS {
            let message = format!(
                "this array has more elements than the limit of {}",
                limits::ARRAY_VALUE_ELEMENTS
            );
            self.error_with_help(
                self.span(call.callee),
                message,
                "put the data in a storage buffer",
            );
            return UNKNOWN;
        }
        let mut is_valid = true;
        for position in 0..count {
            is_valid &=
                self.expect_value(self.argument(call, position), self.types.child(ty, position));
        }
        if is_valid { self.constructed(call, ty) } else { typed(ty, call.stage) }
    }

    fn inferred_array(&mut self, call: Call) -> ExprInfo {
        let Some(&(mut element)) = self.argument_types.as_slice().first() else {
            self.error_with_help(
                self.span(call.id),
                "an array needs at least one element".to_owned(),
                "for zeros, write a call such as `array<f32, 4>()`",
            );
            return UNKNOWN;
        };
        for position in 1..call.arguments.len() {
            let Some(common) = self.types.common(element, self.argument_types.at(position)) else {
                self.wrong_type(self.argument(call, position), element);
                return UNKNOWN;
            };
            element = common;
        }
        if !matches!(call.stage, Stage::Const) {
            element = self.types.concrete(element);
        }
        if !self.check_part(element, self.span(self.argument(call, 0)), "the element of an array") {
            return UNKNOWN;
        }
        let ty = self.types.intern(TypeKind::Array {
            element,
            count: Count::Constant(call.arguments.len() as u32),
        });
        if self.check_type_limits(ty, self.span(call.callee)) {
            self.construct_aggregate(call, ty)
        } else {
            UNKNOWN
        }
    }

    #[inline(always)]
    fn constructed(&mut self, call: Call, ty: TypeId) -> ExprInfo {
        let mut info = typed(ty, call.stage);
        info.meaning = Meaning::Construct;
        if matches!(call.stage, Stage::Const) { self.folded(call.id, info) } else { info }
    }

    #[cold]
    fn wrong_count(&self, call: Call, wanted: usize) -> Diagnostic {
        let plural = if wanted == 1 { "" } else { "s" };
        let message = format!(
            "{} takes {wanted} argument{plural}, not {}",
            self.quote(call.callee),
            call.arguments.len()
        );
        let blamed =
            if call.arguments.len() > wanted { self.argument(call, wanted) } else { call.id };
        Diagnostic::error(self.span(blamed), message)
    }
}
