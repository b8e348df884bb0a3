//! Function declarations (§functions), and the facts about their bodies that later checks need.

use super::behaviour::Behaviour;
use super::model::{Function, FunctionId};
use super::statement::Body;
use super::uniformity::Collectives;
use super::{Checker, Declared};
use crate::builtin;
use crate::lang::{Builtin, ShaderStage};
use crate::limits;
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{AttributeName, Decl, DeclId, FunctionDecl};
use crate::types::{Properties, TypeId, TypeKind};

/// What checking a body found out about it.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    /// By `ShaderStage`: the first thing in the body itself that the stage cannot do.
    pub forbidden: [Option<Span>; 3],
    /// Whether it, or anything that it calls, discards.
    pub discards: bool,
    pub has_pointer_parameter: bool,
    pub collectives: Collectives,
}

impl Checker<'_> {
    pub(super) fn function(&mut self, id: DeclId, syntax: FunctionDecl) -> Declared {
        let decl = &self.ast.decls[id];
        if syntax.parameters.len() > limits::PARAMETERS {
            self.error(
                decl.name.span,
                format!(
                    "this function has more parameters than the limit of {}",
                    limits::PARAMETERS
                ),
            );
            return Declared::Unknown;
        }
        let stage = self.shader_stage(decl);
        self.body = Body::default();
        self.flow.exprs_checked = decl.exprs.start;
        self.parameters(&syntax, stage.is_some());
        let result = self.result_type(&syntax, stage.is_some());
        let must_use = self.must_use(decl, result);
        let function = FunctionId::new(self.functions.len());
        if let Some(stage) = stage {
            self.entry_point(function, decl, &syntax, stage, result);
        }
        self.function_body(decl, &syntax, result);
        self.facts.push(self.body.facts);
        self.functions.push(Function {
            decl: id,
            syntax,
            result,
            must_use,
            stage,
            calls: std::mem::take(&mut self.uses.calls),
            globals: std::mem::take(&mut self.uses.globals),
            overrides: std::mem::take(&mut self.uses.overrides),
            discards: self.body.facts.discards,
        });
        Declared::Function(function)
    }

    fn shader_stage(&mut self, decl: &Decl) -> Option<ShaderStage> {
        use AttributeName::*;
        if decl.attributes.is_empty() {
            return None;
        }
        let mut stage = None;
        for attribute in &self.ast.attributes[decl.attributes] {
            let found = match attribute.name {
                Vertex => ShaderStage::Vertex,
                Fragment => ShaderStage::Fragment,
                Compute => ShaderStage::Compute,
                _ => continue,
            };
            match stage {
                None => stage = Some(found),
                Some(first) => self.error(
                    attribute.span,
                    format!("this function is already a {first} entry point"),
                ),
            }
        }
        const ALLOWED: [AttributeName; 8] = [
            EarlyDepthTest,
            Vertex,
            Fragment,
            Compute,
            MustUse,
            Diagnostic,
            WorkgroupSize,
            SubgroupSize,
        ];
        match stage {
            Some(ShaderStage::Compute) => {
                self.allow_attributes(decl.attributes, &ALLOWED[1..], "a compute shader")
            }
            Some(ShaderStage::Fragment) => {
                self.allow_attributes(decl.attributes, &ALLOWED[..6], "a fragment shader")
            }
            Some(ShaderStage::Vertex) => {
                self.allow_attributes(decl.attributes, &ALLOWED[1..6], "a vertex shader")
            }
            _ => self.allow_attributes(
                decl.attributes,
                &ALLOWED[1..6],
                "a function that is not an entry point",
            ),
        }
        stage
    }

    fn parameters(&mut self, syntax: &FunctionDecl, is_entry_point: bool) {
        for position in 0..syntax.parameters.len() {
            let field = &self.ast.fields[syntax.parameters.at(position)];
            let mut ty = self.type_tree(field.ty);
            if let TypeKind::Pointer { .. } = self.types[ty].kind {
                self.body.facts.has_pointer_parameter = true;
            } else if !self
                .types
                .is(ty, const { Properties::CONSTRUCTIBLE.with(Properties::HANDLE) })
                && ty != TypeId::ERROR
            {
                let message = format!(
                    "`{}` cannot be a parameter, because {}",
                    self.type_name(ty),
                    self.why_not_constructible(ty)
                );
                self.error_with_help(self.span(field.ty.root), message, "pass a pointer to it");
                ty = TypeId::ERROR;
            }
            if !is_entry_point {
                self.allow_attributes(
                    field.attributes,
                    &[],
                    "a parameter of a function that is not an entry point",
                );
            }
            self.locals[syntax.locals.at(position).index()].ty = ty;
        }
    }

    fn result_type(&mut self, syntax: &FunctionDecl, is_entry_point: bool) -> TypeId {
        let Some(tree) = syntax.result else { return TypeId::VOID };
        if !is_entry_point {
            self.allow_attributes(
                syntax.result_attributes,
                &[],
                "the result of a function that is not an entry point",
            );
        }
        let ty = self.type_tree(tree);
        if self.types.is(ty, Properties::CONSTRUCTIBLE) || ty == TypeId::ERROR {
            return ty;
        }
        self.error(
            self.span(tree.root),
            format!(
                "`{}` cannot be returned, because {}",
                self.type_name(ty),
                self.why_not_constructible(ty)
            ),
        );
        TypeId::ERROR
    }

    fn must_use(&mut self, decl: &Decl, result: TypeId) -> bool {
        let Some(attribute) = self.attribute(decl.attributes, AttributeName::MustUse) else {
            return false;
        };
        if result == TypeId::VOID {
            self.error(
                attribute.span,
                "`@must_use` needs a function that returns a value".to_owned(),
            );
        }
        result != TypeId::VOID
    }

    fn function_body(&mut self, decl: &Decl, syntax: &FunctionDecl, result: TypeId) {
        self.body.result = Some(result);
        self.body.has_gaps = syntax.has_gaps;
        let behaviour = self.block(syntax.body);
        if let Some(tree) = syntax.result
            && behaviour.has(Behaviour::NEXT)
            && !syntax.has_gaps
            && result != TypeId::ERROR
            && !self.is_full()
        {
            let end = Span { start: decl.span.end - 1, end: decl.span.end };
            let error = Diagnostic::error(
                end,
                format!(
                    "`{}` can reach its end without returning a value",
                    self.text(decl.name.span)
                ),
            );
            self.report(
                error
                    .with_related(self.span(tree.root), "it must return this")
                    .with_help("add a `return` at the end"),
            );
        }
    }

    pub(super) fn note_call(&mut self, callee: FunctionId) {
        let called = &self.facts.as_slice()[callee.index()];
        self.body.facts.discards |= called.discards;
        let may_diverge = self.body.may_diverge();
        self.body.facts.collectives.add_call(called.collectives, may_diverge);
    }

    pub(super) fn note_builtin(&mut self, builtin: Builtin, span: Span) {
        if let Some(stage) = builtin::only_stage(builtin) {
            self.note_only_stage(stage, span);
        } else if !builtin::allowed_in_vertex(builtin) && !self.is_translated {
            self.body.facts.forbidden[ShaderStage::Vertex as usize].get_or_insert(span);
        }
        let may_diverge = self.body.may_diverge();
        self.body.facts.collectives.add_builtin(builtin, may_diverge);
    }

    pub(super) fn note_only_stage(&mut self, only: ShaderStage, span: Span) {
        for &stage in ShaderStage::ALL {
            if stage != only {
                self.body.facts.forbidden[stage as usize].get_or_insert(span);
            }
        }
    }
}
