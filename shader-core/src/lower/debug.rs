//! Names and line numbers, for debuggers.

use super::Lowerer;
use crate::source::Span;
use crate::spirv::{Id, cut_to_fit, language, op};
use crate::syntax::ast::LocalId;
use crate::types::Struct;

impl Lowerer<'_> {
    pub(super) fn name(&mut self, target: Id, name: &str) {
        if self.options.debug_names {
            self.b.name(target, name);
        }
    }

    /// A constant is shared by all that have its value, so it takes no name.
    #[inline(always)]
    pub(super) fn name_local(&mut self, target: Id, local: LocalId) {
        // A parameter that nothing uses has no id.
        if self.options.debug_names && target != 0 && self.b.constant_type(target) == 0 {
            self.b.name(target, self.model.text(self.ast.locals[local].name.span));
        }
    }

    pub(super) fn name_struct(&mut self, target: Id, declared: &Struct) {
        if self.options.debug_names {
            self.b.name(target, &declared.name);
            for (index, member) in declared.members.iter().enumerate() {
                self.b.member_name(target, index as u32, self.model.symbol_text(member.name));
            }
        }
    }

    pub(super) fn embed_sources(&mut self) {
        let source = &self.model.source;
        let (language, version) =
            if source.is_translated() { (language::GLSL, 450) } else { (language::WGSL, 100) };
        for file in source.files() {
            let name = self.b.id();
            self.b.sources.push_text(op::String, &[name], cut_to_fit(&file.name), &[]);
            // A NUL would end the string, and line endings must not change the output.
            let text = file.text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", " ");
            let mut part = cut_to_fit(&text);
            self.b.sources.push_text(op::Source, &[language, version, name], part, &[]);
            let mut rest = &text[part.len()..];
            while !rest.is_empty() {
                part = cut_to_fit(rest);
                self.b.sources.push_text(op::SourceContinued, &[], part, &[]);
                rest = &rest[part.len()..];
            }
            self.file_names.push(name);
        }
    }

    /// Says where the code that follows comes from.
    #[inline(always)]
    pub(super) fn locate(&mut self, span: Span) {
        self.span = span;
        if self.options.debug_lines {
            self.emit_line(span);
        }
    }

    fn emit_line(&mut self, span: Span) {
        let (file, span) = self.model.source.locate(span);
        let (line, bytes) = self.model.source.files()[file].line(span.start);
        self.b.emit(
            op::Line,
            &[self.file_names[file], line as u32, span.start - bytes.start as u32 + 1],
        );
    }
}
