//! Edits that keep a shader's meaning and let naga 31 read it. The result is still standard WGSL.

use super::{Printer, literal};
use crate::lang::{Builtin, Extension, Keyword, Names, Scalar, Word};
use crate::sema::model::{Meaning, Stage};
use crate::source::Span;
use crate::syntax::ast::{AttributeName, Decl, DeclKind, ExprId, ExprKind};
use crate::syntax::{lexer::tokenize, token::Punct};
use crate::types::TypeKind;

const UNKNOWN_ENABLES: &[&str] = &["subgroups", "subgroup_size_control"];
const KNOWN_REQUIRES: &[&str] = &[
    "readonly_and_readwrite_storage_textures",
    "packed_4x8_integer_dot_product",
    "pointer_composite_access",
    "immediate_address_space",
];

impl Printer<'_> {
    /// Makes the edits, and gives the directives that they took out of naga's sight.
    pub(super) fn rewrite_for_naga(&mut self) -> String {
        let model = self.model;
        let mut attribute = 0;
        for decl in model.ast.decls.as_slice() {
            let mut index = decl.exprs.start as usize;
            while index < decl.exprs.end as usize {
                match model.exprs[index].meaning {
                    Meaning::Builtin(builtin) => self.call(ExprId::new(index), builtin, decl),
                    Meaning::Member(_) => self.member(ExprId::new(index)),
                    _ => {}
                }
                index += 1;
            }
            attribute = self.attributes(decl, attribute);
        }
        self.hoist_directives()
    }

    fn call(&mut self, id: ExprId, builtin: Builtin, decl: &Decl) {
        use Builtin::*;
        let model = self.model;
        let ExprKind::Call { arguments, .. } = model.ast.exprs[id].kind else { return };
        match builtin {
            SubgroupBroadcast | SubgroupShuffle | QuadBroadcast => {
                self.make_unsigned(model.ast.arguments[arguments.at(1)])
            }
            SubgroupElect | BufferView | BufferArrayView | BufferLength => {
                self.gap(model.ast.exprs[id].span, &format!("`{builtin}`"), None);
            }
            _ if naga_evaluates(builtin) || matches!(model.expr(id).stage, Stage::Runtime) => {}
            // In a function, naga leaves what it cannot evaluate for the GPU to compute.
            _ if self.fold(id) || matches!(decl.kind, DeclKind::Function(_)) => {}
            _ => {
                self.gap(model.ast.exprs[id].span, &format!("`{builtin}` outside a function"), None)
            }
        }
    }

    /// The struct that `frexp` or `modf` returns has no name to construct it by, so its members fold.
    fn member(&mut self, id: ExprId) {
        let model = self.model;
        if let Stage::Const | Stage::Override = model.expr(id).stage
            && let ExprKind::Member { base, .. } = model.ast.exprs[id].kind
            && let TypeKind::Struct(declared) = model.types.kind(model.expr(base).ty)
            && model.types.structs[declared].result.is_some()
        {
            self.fold(id);
        }
    }

    /// Replaces an expression by its value, if that is known and can be written.
    fn fold(&mut self, id: ExprId) -> bool {
        let Some(value) = self.pipeline.constant(id) else { return false };
        let constants = &*self.pipeline.constants;
        let text = match self.model.types.kind(constants[value].ty) {
            TypeKind::Matrix { scalar, columns, rows } => {
                literal::spell_matrix(constants, value, scalar, columns, rows)
            }
            _ => literal::spell(constants, value),
        };
        let Some(text) = text.filter(|text| !self.uses_shadowed_type(text)) else { return false };
        let span = self.model.ast.exprs[id].span;
        while self.gaps.pop_if(|gap| gap.primary.span.start >= span.start).is_some() {}
        self.edits.push((span, text));
        true
    }

    fn uses_shadowed_type(&mut self, text: &str) -> bool {
        let model = self.model;
        let shadowed = self.shadowed_types.get_or_insert_with(|| {
            let globals = model.ast.decls.as_slice().iter().map(|decl| decl.name);
            let names = globals.chain(model.ast.locals.as_slice().iter().map(|local| local.name));
            let types = names.filter(|name| matches!(name.symbol.word(), Word::Type(_)));
            types.map(|name| model.text(name.span)).collect()
        });
        shadowed.iter().any(|name| text.contains(name))
    }

    /// naga takes only a `u32` as the number of an invocation.
    fn make_unsigned(&mut self, lane: ExprId) {
        let span = self.model.ast.exprs[lane].span;
        if !matches!(self.model.types.kind(self.model.expr(lane).ty), TypeKind::Scalar(Scalar::I32))
        {
            return;
        } else if self.uses_shadowed_type("u32") {
            return self.gap(span, "a signed invocation id", Some("convert it to `u32`"));
        }
        self.edits.push((Span { end: span.start, ..span }, "u32(".to_owned()));
        self.edits.push((Span { start: span.end, ..span }, ")".to_owned()));
    }

    /// Handles the attributes in `decl`, which start at the index `first`, and gives the next index.
    fn attributes(&mut self, decl: &Decl, first: usize) -> usize {
        let model = self.model;
        let (all, mut end, mut has_inner_filter) = (model.ast.attributes.as_slice(), first, false);
        while end < all.len() && all[end].span.start < decl.span.end {
            let attribute = &all[end];
            match (attribute.name, attribute.words) {
                (AttributeName::Diagnostic, _) => {
                    has_inner_filter |= end >= decl.attributes.end as usize
                }
                (AttributeName::SubgroupSize, _) => {
                    self.gap(attribute.span, "`@subgroup_size`", None)
                }
                // The mode of `frag_depth` is only a promise, which lets a GPU test depth early.
                (AttributeName::Builtin, [Some(name), Some(mode)]) => {
                    self.edits.push((Span { start: name.end, end: mode.end }, String::new()));
                }
                (AttributeName::Builtin, [Some(name), None]) => {
                    if let word @ ("global_invocation_index" | "workgroup_index") = model.text(name)
                    {
                        let help = "compute it from the ids and `num_workgroups`";
                        self.gap(name, &format!("`@builtin({word})`"), Some(help));
                    }
                }
                _ => {}
            }
            end += 1;
        }
        // naga takes filters only on whole functions. This one has passed our analysis already.
        if has_inner_filter {
            let mut filters = "@diagnostic(off, derivative_uniformity) ".to_owned();
            if model.ast.extensions.contains(Extension::Subgroups) {
                filters += "@diagnostic(off, subgroup_uniformity) ";
            }
            self.edits.push((Span { end: decl.span.start, ..decl.span }, filters));
            let old = all[first..end].iter().filter(|it| it.name == AttributeName::Diagnostic);
            self.edits.extend(old.map(|it| (it.span, " ".to_owned())));
        }
        end
    }

    fn hoist_directives(&mut self) -> String {
        let (ast, text) = (&self.model.ast, self.model.source.text());
        let header = &text
            [..ast.decls.as_slice().first().map_or(text.len(), |decl| decl.span.start as usize)];
        let mut hoisted = String::new();
        if !ast.extensions.contains(Extension::Subgroups)
            && !ast.extensions.contains(Extension::SubgroupSizeControl)
            && !header.contains("requires")
        {
            return hoisted;
        }
        let tokens = tokenize(header, &mut Names::default());
        for directive in tokens.as_slice().split_inclusive(|token| token.is(Punct::Semicolon)) {
            let keyword = &text[directive[0].span.range()];
            let words = directive[1..].iter().filter(|token| token.is_word());
            let (kept, moved): (Vec<&str>, Vec<&str>) = words
                .map(|word| &text[word.span.range()])
                .partition(|word| match directive[0].is_keyword(Keyword::Requires) {
                    true => KNOWN_REQUIRES.contains(word),
                    false => {
                        !directive[0].is_keyword(Keyword::Enable) || !UNKNOWN_ENABLES.contains(word)
                    }
                });
            if !moved.is_empty() {
                hoisted += &format!("{keyword} {};\n", moved.join(", "));
                let rest = if kept.is_empty() {
                    String::new()
                } else {
                    format!("{keyword} {};", kept.join(", "))
                };
                self.edits.push((directive[0].span.to(directive[directive.len() - 1].span), rest));
            }
        }
        hoisted
    }
}

fn naga_evaluates(builtin: Builtin) -> bool {
    use Builtin::*;
    let is_packing = builtin as u8 >= Pack4x8snorm as u8;
    !is_packing
        && !matches!(
            builtin,
            Bitcast
                | Determinant
                | Frexp
                | Ldexp
                | Mix
                | Modf
                | QuantizeToF16
                | Smoothstep
                | Transpose
        )
}
