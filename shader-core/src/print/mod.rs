//! Writes a checked module as WGSL text.
//!
//! The text is the checked source with a list of edits, so comments and layout survive and most
//! shaders come out unchanged. The edits give overrides their values, drop what the chosen entry
//! points do not use, and say in other words what naga, wgpu's compiler, could not read.

mod hidden_names;
mod literal;
mod minify;
mod naga_calls;
mod naga_dialect;
mod naga_folding;
mod naga_gaps;
mod naga_rewrites;
mod prune;

use crate::base::{BitSet, sort_by_key};
use crate::module::Module;
use crate::options::{Dialect, Options};
use crate::pipeline::Pipeline;
use crate::sema::Model;
use crate::sema::model::OverrideId;
use crate::source::{Diagnostic, Diagnostics, Source, SourceBuilder, SourceFile, Span};
use crate::syntax::ast::{AttributeName, ExprId};
use crate::types::{Count, TypeKind};
use hidden_names::HiddenNames;
use std::collections::HashMap;

/// A module as one WGSL text.
#[derive(Clone, Debug)]
pub struct Wgsl {
    /// The linked text. Entry points and overrides keep their names.
    pub text: String,
    /// Where wgpu's own compiler, naga, must start to read. Before it stand only the directives
    /// that browsers need and naga does not know, such as `enable subgroups;`.
    pub naga_start: usize,
    /// An error for each construct that keeps naga from compiling the text.
    pub naga_errors: Diagnostics,
    /// The old and new name of each module-scope declaration that [`Options::rename`] changed.
    pub renamed: Vec<(String, String)>,
}

impl Module {
    /// The module as WGSL. An override that `options` gives a value has that as its initialiser.
    /// It is an error if WGSL text cannot say what the SPIR-V for the same options does, or if
    /// the source is a translation that was not made for WGSL.
    pub fn wgsl(&self, options: &Options) -> Result<Wgsl, Diagnostics> {
        let (model, pipeline) = (&*self.model, self.pipeline(options)?);
        if let Some(error) = internal_extensions(&model.source).or_else(|| lost_transform(options))
        {
            return Err(self.report(error));
        }
        let mut printer = Printer {
            model,
            pipeline: &pipeline,
            edits: Vec::new(),
            gaps: Vec::new(),
            hidden_names: None,
            suffix: None,
            part_pointers: None,
        };
        printer.delay_evaluation();
        printer.rewrite_dialect(options.spirv.safety.clamp_indices);
        printer.set_overrides();
        printer.remap_bindings();
        let mut text = printer.rewrite_for_naga();
        printer.rename_hiding_locals();
        printer.find_gaps();
        printer.prune(options.minify || !options.entry_points.is_empty());
        let Printer { edits, mut gaps, .. } = printer;
        let (mut body, mut renamed) = (apply(model.source.text(), edits), Vec::new());
        if options.rename {
            (body, renamed) = minify::rename(&body, &model.types);
        }
        if options.minify {
            body = minify::squeeze(&body);
        }
        let naga_start = text.len();
        text += &body;
        sort_by_key(&mut gaps, &|gap| (gap.primary.span.start, 0));
        gaps.truncate(crate::limits::DIAGNOSTICS);
        Ok(Wgsl { text, naga_start, naga_errors: Diagnostics::new(&model.source, gaps), renamed })
    }

    /// The same module with short names and no comments, to take debug information from.
    pub(crate) fn renamed(&self) -> Result<Module, Diagnostics> {
        let model = &*self.model;
        let (text, new_names) = minify::rename(model.source.text(), &model.types);
        let text = minify::squeeze(&text);
        // The lengths that binding arrays were given must follow them to their new names.
        let new_names: HashMap<String, String> = new_names.into_iter().collect();
        let mut binding_counts = Vec::new();
        for global in &model.globals {
            if let TypeKind::BindingArray { count: Count::Constant(count), .. } =
                model.types.kind(global.ty)
            {
                binding_counts.push((new_names[model.decl_name(global.decl)].clone(), count));
            }
        }
        let is_translated = model.source.is_translated();
        let dialect =
            if model.has_dialect && !is_translated { Dialect::Wgpu } else { Dialect::Standard };
        let mut source = SourceBuilder::default();
        let file = source.add_file(SourceFile::new("shader.wgsl", &text));
        source.copy(file, Span::new(0, text.len()));
        if is_translated {
            source.translated(model.source.is_wgsl());
        }
        crate::module::check_source(
            source.finish(),
            &Options { dialect, binding_counts, ..Options::default() },
        )
    }
}

struct Printer<'a> {
    model: &'a Model,
    pipeline: &'a Pipeline<'a>,
    edits: Vec<Edit>,
    /// What naga cannot compile.
    gaps: Vec<Diagnostic>,
    /// This and the rest are worked out when they are first needed.
    hidden_names: Option<HiddenNames>,
    /// A number that no name ends in.
    suffix: Option<usize>,
    /// By `LocalId`: the `let`s that point to a member or an element.
    part_pointers: Option<BitSet>,
}

/// A span and the text to put in its place. An edit inside another is ignored.
type Edit = (Span, String);

impl Printer<'_> {
    fn insert(&mut self, at: u32, text: String) {
        self.edits.push((Span { start: at, end: at }, text));
    }

    /// Puts an expression inside the calls that `opening` begins, which are needed for `what`.
    fn wrap(&mut self, id: ExprId, opening: String, what: &str) {
        let span = self.model.ast.exprs[id].span;
        if !self.can_write(&opening) {
            let help = "rename the module-scope declaration that hides a predeclared name";
            return self.gap(span, what, Some(help));
        }
        let closing = ")".repeat(opening.matches('(').count());
        self.insert(span.start, opening);
        self.insert(span.end, closing);
    }

    fn remap_bindings(&mut self) {
        let Some(plan) = &self.pipeline.plan else { return };
        for slot in &plan.slots {
            let (global, ast) = (&self.model.globals[slot.global], &self.model.ast);
            if global.binding == Some(slot.point) {
                continue;
            }
            for attribute in &ast.attributes[ast.decls[global.decl].attributes] {
                let number = match attribute.name {
                    AttributeName::Group => slot.point.group,
                    AttributeName::Binding => slot.point.binding,
                    _ => continue,
                };
                self.edits.push((attribute.span, format!("@{}({number})", attribute.name)));
            }
        }
    }

    /// They stay overrides: as constants they would bring checks forward into code that no chosen
    /// entry point reaches.
    fn set_overrides(&mut self) {
        for (index, declared) in self.model.overrides.iter().enumerate() {
            let Some(value) = self.pipeline.override_value(OverrideId::new(index)) else {
                continue;
            };
            let value =
                literal::spell(&self.pipeline.constants, value).expect("an override is a scalar");
            match declared.initializer {
                Some(tree) => self.edits.push((self.model.ast.exprs[tree.root].span, value)),
                None => self.insert(
                    self.model.ast.decls[declared.decl].span.end - 1,
                    format!(" = {value}"),
                ),
            }
        }
    }
}

/// The first transform that only the SPIR-V can have. The text has no planes to place.
fn lost_transform(options: &Options) -> Option<Diagnostic> {
    let mut names = options.transforms.names().into_iter();
    let name = names.find(|name| !matches!(*name, "remap" | "external_texture"))?;
    let message = format!("WGSL text cannot have the transform `{name}`");
    let note = "this shader can be compiled to SPIR-V, but not written as WGSL";
    Some(Diagnostic::error(Span::default(), message).with_note(note))
}

/// Only the translator knows which of its internal extensions it has used.
fn internal_extensions(source: &Source) -> Option<Diagnostic> {
    (!source.is_wgsl()).then(|| {
        Diagnostic::error(Span::default(), "this shader was translated for SPIR-V only")
            .with_help("translate it again with `Target::Wgsl`")
    })
}

fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    // At one place, insertions come first and then the longest replacement.
    sort_by_key(&mut edits, &|(span, _)| {
        (span.start, u64::from(span.end != span.start) << 32 | u64::from(!span.end))
    });
    let (mut out, mut at) = (String::with_capacity(text.len()), 0);
    for (span, replacement) in edits {
        if span.start as usize >= at {
            out += &text[at..span.start as usize];
            out += &replacement;
            at = span.end as usize;
        }
    }
    out + &text[at..]
}
