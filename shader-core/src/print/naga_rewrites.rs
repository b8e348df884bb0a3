//! Edits that keep a shader's meaning and let naga 31 read it. The result is still standard WGSL.

use super::Printer;
use crate::base::{BitSet, List};
use crate::lang::{Extension, Keyword, Names};
use crate::sema::model::{Meaning, Stage};
use crate::source::Span;
use crate::syntax::ast::{Ast, AttributeName, Block, Decl, DeclKind, ExprId, ExprKind};
use crate::syntax::ast::{FunctionDecl, LocalKind, StmtKind};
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
                    Meaning::Construct => {
                        self.construction(ExprId::new(index));
                        self.spell_out_zeros(ExprId::new(index));
                    }
                    Meaning::Function(_) => self.pointer_arguments(ExprId::new(index)),
                    _ => {}
                }
                index += 1;
            }
            if let DeclKind::Function(function) = decl.kind {
                self.end_with_return(decl, function);
            } else if !model.overrides.is_empty() {
                self.name_array_size(decl);
            }
            attribute = self.attributes(decl, attribute);
        }
        self.align_members();
        self.name_result_structs();
        self.hoist_directives()
    }

    /// naga wants a `return` after a final loop, though control cannot get there.
    fn end_with_return(&mut self, decl: &Decl, function: FunctionDecl) {
        let ast = &self.model.ast;
        if let Some(result) = function.result
            && ends_in_loop(ast, function.body)
        {
            for node in &ast.exprs[List::new(result.first.index(), result.root.index() + 1)] {
                if let ExprKind::Name { symbol, .. } = node.kind {
                    self.free_name(symbol);
                }
            }
            let ty = self.model.text(ast.exprs[result.root].span);
            self.insert(decl.span.end - 1, format!("return {ty}(); "));
        }
    }

    /// naga makes a nameless override of a size such as `n * 2`, and panics on any override after it.
    fn name_array_size(&mut self, decl: &Decl) {
        let (model, ast) = (self.model, &self.model.ast);
        for node in &ast.exprs[decl.exprs] {
            if let ExprKind::Name { template, .. } = node.kind
                && let [_, size] = ast.arguments[template]
                && model.expr(size).stage == Stage::Override
                && !matches!(model.expr(size).meaning, Meaning::Override(_))
            {
                let name = format!("{}_{}", model.text(decl.name.span), self.fresh_suffix());
                let before = Span { start: decl.span.start, end: ast.exprs[size].span.start };
                let after = Span { start: ast.exprs[size].span.end, end: decl.span.end };
                let rest = format!("; {}{name}{}", model.text(before), model.text(after));
                self.edits.extend([(before, format!("override {name} = ")), (after, rest)]);
            }
        }
    }

    /// naga forgets the `@align`s inside a struct when it places that struct in another, and would
    /// read the buffer at other offsets. An `@align` on the outer member sets it right.
    fn align_members(&mut self) {
        let (types, ast) = (&self.model.types, &self.model.ast);
        let mut unaided = Vec::new();
        for declared in &types.structs {
            let mut struct_align = 1;
            for member in &declared.members {
                let mut ty = member.ty;
                while let TypeKind::Array { element, .. } = types.kind(ty) {
                    ty = element;
                }
                let align = match types.kind(ty) {
                    TypeKind::Struct(inner) => unaided[inner.index()],
                    _ => types[ty].align,
                };
                struct_align = struct_align.max(align);
                if align != types[ty].align {
                    let fields = ast.fields.as_slice();
                    let field = &fields
                        [fields.partition_point(|field| field.name.span.start < member.span.start)];
                    if !ast.attributes[field.attributes]
                        .iter()
                        .any(|it| it.name == AttributeName::Align)
                    {
                        self.insert(member.span.start, format!("@align({}) ", member.align));
                    }
                }
            }
            unaided.push(struct_align);
        }
    }

    /// A local `const` that holds a result of `frexp` or `modf` becomes a `let`. Its members are folded.
    fn name_result_structs(&mut self) {
        let model = self.model;
        if model.types.structs.iter().all(|declared| declared.result.is_none()) {
            return;
        }
        let mut used_whole = BitSet::new(model.ast.locals.len());
        let exprs = model.ast.exprs.as_slice();
        for (index, expr) in exprs.iter().enumerate() {
            let next = exprs.get(index + 1).map(|next| next.kind);
            if let ExprKind::Local(local) = expr.kind
                && !matches!(next, Some(ExprKind::Member { .. }))
            {
                used_whole.insert(local.index());
            }
        }
        for statement in model.ast.stmts.as_slice() {
            if let StmtKind::Declare(local) = statement.kind
                && model.ast.locals[local].kind == LocalKind::Const
                && let TypeKind::Struct(declared) = model.types.kind(model.locals[local.index()].ty)
                && model.types.structs[declared].result.is_some()
            {
                if used_whole.contains(local.index()) || !self.can_write("vec2 vec3 vec4") {
                    self.gap(statement.span, "this constant", Some("declare it with `let`"));
                    continue;
                }
                let start = statement.span.start as usize;
                self.edits.push((Span::new(start, start + "const".len()), "let".to_owned()));
            }
        }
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
            self.insert(decl.span.start, filters);
            let tokens = tokenize(model.text(decl.span), &mut Names::default());
            for attribute in tokens.as_slice().split_inclusive(|token| token.is(Punct::CloseParen))
            {
                if let Some(word) =
                    attribute.iter().position(|token| token.is_keyword(Keyword::Diagnostic))
                {
                    let Span { start, end } =
                        attribute[word - 1].span.to(attribute[attribute.len() - 1].span);
                    let span = Span { start: decl.span.start + start, end: decl.span.start + end };
                    self.edits.push((span, " ".to_owned()));
                }
            }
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

fn ends_in_loop(ast: &Ast, block: Block) -> bool {
    match ast.stmts[block].last().map(|last| last.kind) {
        Some(StmtKind::Loop(_)) => true,
        Some(StmtKind::Block(inner)) => ends_in_loop(ast, inner),
        Some(StmtKind::If { branches, otherwise }) => ast.branches[branches]
            .iter()
            .map(|it| it.body)
            .chain(otherwise)
            .any(|body| ends_in_loop(ast, body)),
        Some(StmtKind::Switch { clauses, .. }) => {
            ast.clauses[clauses].iter().any(|it| ends_in_loop(ast, it.body))
        }
        _ => false,
    }
}
