//! Finds all that an entry point statically uses, directly or through calls, and checks that its stage
//! can use it (§shader-interface).

use super::Checker;
use super::model::{EntryPoint, FunctionId, GlobalId, Meaning, OverrideId, Reach};
use crate::base::{BitSet, Claims};
use crate::lang::{AddressSpace, BindingPoint, ShaderStage, Texture, TextureClass};
use crate::source::{Diagnostic, Span};
use crate::types::TypeKind;

impl Checker<'_> {
    pub(super) fn finish_entry_points(&mut self) {
        let mut entry_points = std::mem::take(&mut self.entry_points);
        for entry in &mut entry_points {
            entry.reach = self.reach(entry.function);
            self.check_stage(entry);
            self.check_resources(entry);
        }
        self.entry_points = entry_points;
    }

    /// Everything comes after what it uses, so one pass backwards finds it all.
    fn reach(&self, root: FunctionId) -> Reach {
        let mut functions = BitSet::new(root.index() + 1);
        let mut globals = BitSet::new(self.globals.len());
        let mut overrides = BitSet::new(self.overrides.len());
        functions.insert(root.index());
        let mut index = root.index() + 1;
        while index > 0 {
            index -= 1;
            if functions.contains(index) {
                let function = &self.functions[FunctionId::new(index)];
                functions.add_ids(&function.calls);
                globals.add_ids(&function.globals);
                overrides.add_ids(&function.overrides);
            }
        }
        let globals = globals.ids();
        if !self.overrides.is_empty() {
            for &global in &globals {
                overrides.add_ids(&self.globals[global].overrides);
            }
            for index in (0..self.overrides.len()).rev() {
                if overrides.contains(index) {
                    overrides.add_ids(&self.overrides[OverrideId::new(index)].overrides);
                }
            }
        }
        Reach { functions: functions.ids(), globals, overrides: overrides.ids() }
    }

    fn entry_name(&self, entry: &EntryPoint) -> Span {
        self.ast.decls[self.functions[entry.function].decl].name.span
    }

    fn check_stage(&mut self, entry: &EntryPoint) {
        for &function in &entry.reach.functions {
            if let Some(span) = self.facts[function.index()].forbidden[entry.stage as usize] {
                let word = self.text(span);
                let mut error = Diagnostic::error(
                    span,
                    format!("a {} shader cannot use `{word}`", entry.stage),
                );
                error = error.with_related(self.entry_name(entry), "this entry point reaches it");
                let help = word.starts_with("textureSample").then(|| "only fragment shaders have derivatives; choose the level with `textureSampleLevel`".to_owned());
                self.report(error.with_optional_help(help));
            }
        }
    }

    fn check_resources(&mut self, entry: &EntryPoint) {
        let mut bound = Claims::default();
        let mut immediate = None;
        for &id in &entry.reach.globals {
            let global = &self.globals[id];
            let is_written = match self.types.kind(self.types.resource(global.ty)) {
                TypeKind::Texture(Texture { class: TextureClass::Storage(_, access), .. }) => {
                    access.writes()
                }
                _ => global.binding.is_some() && global.view.access.writes(),
            };
            // In GLSL, resources can share a binding.
            let (space, binding) =
                (global.view.space, global.binding.filter(|_| !self.is_translated));
            if space == AddressSpace::Workgroup && entry.stage != ShaderStage::Compute {
                self.unusable(entry, id, "`workgroup` memory");
            } else if is_written && entry.stage == ShaderStage::Vertex && !self.is_translated {
                self.unusable(entry, id, "a writable resource");
            }
            if let Some(point) = binding
                && let Some(earlier) = bound.claim(binding_key(point), id)
            {
                self.clash(
                    entry,
                    [earlier, id],
                    &format!(
                        "two resources at `@group({}) @binding({})`",
                        point.group, point.binding
                    ),
                );
            } else if space == AddressSpace::Immediate
                && let Some(earlier) = immediate.replace(id)
            {
                self.clash(entry, [earlier, id], "two `immediate` variables");
            }
        }
    }

    #[cold]
    fn unusable(&mut self, entry: &EntryPoint, id: GlobalId, what: &str) {
        if self.is_full() {
            return;
        }
        let declared = self.ast.decls[self.globals[id].decl].name.span;
        let exprs = entry
            .reach
            .functions
            .iter()
            .map(|&function| self.ast.decls[self.functions[function].decl].exprs);
        let mut nodes =
            exprs.flat_map(|list| (0..list.len()).map(move |position| list.at(position)));
        let used = nodes.find(|node| matches!(self.exprs[node.index()].meaning, Meaning::Global(found) if found == id));
        let message = format!(
            "a {} shader cannot use `{}`, which is {what}",
            entry.stage,
            self.text(declared)
        );
        let error = Diagnostic::error(used.map_or(declared, |node| self.span(node)), message)
            .with_related(declared, "declared here");
        self.report(error.with_related(self.entry_name(entry), "this entry point reaches it"));
    }

    #[cold]
    fn clash(&mut self, entry: &EntryPoint, globals: [GlobalId; 2], what: &str) {
        let mut names = globals.map(|id| self.ast.decls[self.globals[id].decl].name.span);
        if names[0].start > names[1].start {
            names.reverse();
        }
        let message =
            format!("the entry point `{}` uses {what}", self.text(self.entry_name(entry)));
        self.report(
            Diagnostic::error(names[1], message).with_related(names[0], "this is the other one"),
        );
    }
}

/// A number for each binding point, which is low for the usual ones.
fn binding_key(BindingPoint { group, binding }: BindingPoint) -> u64 {
    (u64::from(group >> 2) << 34) | (u64::from(binding) << 2) | u64::from(group & 3)
}
