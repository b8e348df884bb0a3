//! Collects diagnostics, and words the ones that many rules share.

use super::Checker;
use super::dialect::HOW_TO_CHOOSE;
use crate::lang::{Extension, Scalar};
use crate::limits;
use crate::options::Dialect;
use crate::source::{Diagnostic, Severity, Span};
use crate::syntax::ast::ExprId;
use crate::types::TypeId;

pub fn count_errors(diagnostics: &[Diagnostic]) -> usize {
    diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count()
}

impl<'a> Checker<'a> {
    /// Whether so many errors are known that checking should stop.
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.errors > limits::DIAGNOSTICS
    }

    #[cold]
    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        let is_error = diagnostic.severity == Severity::Error;
        if if is_error { !self.is_full() } else { self.diagnostics.len() < limits::DIAGNOSTICS } {
            self.diagnostics.push(diagnostic);
        }
        self.errors += usize::from(is_error);
    }

    #[cold]
    pub(super) fn error(&mut self, span: Span, message: String) {
        self.report(Diagnostic::error(span, message));
    }

    #[cold]
    pub(super) fn error_with_help(&mut self, span: Span, message: String, help: &str) {
        self.report(Diagnostic::error(span, message).with_help(help));
    }

    /// The diagnostics in the order of the source, cut to the limit.
    pub(super) fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        let mut sorted: Vec<Diagnostic> = Vec::new();
        let mut errors = 0;
        for diagnostic in std::mem::take(&mut self.diagnostics) {
            errors += usize::from(diagnostic.severity == Severity::Error);
            if errors > limits::DIAGNOSTICS {
                let last = sorted.last_mut().expect("earlier errors");
                last.notes.push(format!(
                    "checking stopped at the limit of {} errors",
                    limits::DIAGNOSTICS
                ));
                break;
            }
            let start = diagnostic.primary.span.start;
            sorted.insert(
                sorted.partition_point(|earlier| earlier.primary.span.start <= start),
                diagnostic,
            );
        }
        sorted
    }

    #[inline(always)]
    pub(super) fn span(&self, id: ExprId) -> Span {
        self.ast.exprs[id].span
    }

    pub(super) fn text(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    /// The text of an expression, to quote in a message; `this` if it is long.
    pub(super) fn quote(&self, id: ExprId) -> String {
        let text = self.text(self.span(id));
        if text.len() > 48 || text.contains('\n') { "this".to_owned() } else { format!("`{text}`") }
    }

    pub(super) fn type_name(&self, ty: TypeId) -> String {
        self.types.name(ty)
    }

    pub(super) fn imply_extensions(&mut self) {
        if let Some(span) = self.ast.wgpu_extension {
            self.require_dialect(span);
        }
        if self.extensions.contains(Extension::SubgroupSizeControl) || self.dialect == Dialect::Wgpu
        {
            self.extensions.insert(Extension::Subgroups);
        }
    }

    /// Reports a missing `enable` at its first use only.
    pub(super) fn require(&mut self, extension: Extension, span: Span) {
        if !self.extensions.contains(extension) {
            self.extensions.insert(extension);
            let message = format!("`{}` needs the extension `{extension}`", self.text(span));
            let mut help = format!("add `enable {extension};` at the top of the shader");
            if extension == Extension::Subgroups {
                help += &format!(", or choose the wgpu dialect: {HOW_TO_CHOOSE}");
            }
            self.error_with_help(span, message, &help);
        }
    }

    #[inline(always)]
    pub(super) fn require_scalar(&mut self, scalar: Scalar, span: Span) {
        match scalar {
            Scalar::F16 => self.require(Extension::F16, span),
            Scalar::I64 | Scalar::U64 => self.require_dialect(span),
            Scalar::F64 => self.require_wgpu(Extension::WgpuF64, span),
            _ => {}
        }
    }
}
