//! Finds the declarations and statements of standard WGSL that naga 31 refuses.

use super::Printer;
use crate::base::BitSet;
use crate::lang::AddressSpace;
use crate::sema::model::Meaning;
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{Ast, Expr, ExprId, ExprKind, LocalKind, StmtKind};
use crate::types::{Member, TypeId, TypeKind};

/// What arrays and structs in a uniform buffer align to without `uniform_buffer_standard_layout`.
const UNIFORM_ALIGN: u32 = 16;
/// naga recurses on `else if`, and unoptimised it overflows the main thread's stack soon after this.
const IF_BRANCHES: usize = 128;
const ARRAY_ARGUMENTS: usize = 2047;

impl Printer<'_> {
    pub(super) fn gap(&mut self, span: Span, what: &str, help: Option<&str>) {
        let error =
            Diagnostic::error(span, format!("wgpu's WGSL compiler does not support {what}"));
        self.gaps.push(error.with_optional_help(help.map(str::to_owned)));
    }

    pub(super) fn find_gaps(&mut self) {
        let model = self.model;
        let mut struct_faults = vec![None; model.types.structs.len()];
        for global in &model.globals {
            let name = model.ast.decls[global.decl].name.span;
            if let TypeKind::Buffer(_) = model.types.kind(global.ty) {
                self.gap(name, "the type `buffer`", None);
            } else if global.view.space == AddressSpace::Uniform
                && let Some(fault) = self.uniform_fault(global.ty, &mut struct_faults)
            {
                let help =
                    "use `vec4` elements, `@align(16)` or `@size`, or make it `var<storage>`";
                self.gap(name, &format!("this uniform's layout: {fault}"), Some(help));
            }
        }
        for function in &model.functions {
            for position in 0..function.syntax.parameters.len() {
                let local = function.syntax.locals.at(position);
                if let TypeKind::Pointer { view, .. } =
                    model.types.kind(model.locals[local.index()].ty)
                    && !matches!(view.space, AddressSpace::Function | AddressSpace::Private)
                {
                    let what = format!("a parameter that points into `{}` memory", view.space);
                    let help = "name the variable in the function, and pass an index";
                    self.gap(model.ast.locals[local].name.span, &what, Some(help));
                }
            }
        }
        for statement in model.ast.stmts.as_slice() {
            if let StmtKind::Assign { target, .. } | StmtKind::Increment { target, .. } =
                statement.kind
            {
                self.target(target.root);
            } else if let StmtKind::If { branches, .. } = statement.kind
                && branches.len() > IF_BRANCHES
            {
                let what = format!("an `if` with more than {IF_BRANCHES} branches");
                self.gap(statement.span, &what, Some("use `switch`"));
            }
        }
    }

    pub(super) fn construction(&mut self, id: ExprId) {
        let Expr { kind, span } = self.model.ast.exprs[id];
        if matches!(kind, ExprKind::Call { arguments, .. } if arguments.len() > ARRAY_ARGUMENTS) {
            let what = format!("a constructor with more than {ARRAY_ARGUMENTS} arguments");
            self.gap(span, &what, Some("put the table in a buffer"));
        }
    }

    /// naga accepts a pointer to a member or element as an argument, and then panics when it writes SPIR-V.
    pub(super) fn pointer_arguments(&mut self, id: ExprId) {
        let model = self.model;
        let ExprKind::Call { arguments, .. } = model.ast.exprs[id].kind else { return };
        for &argument in &model.ast.arguments[arguments] {
            if matches!(model.types.kind(model.expr(argument).ty), TypeKind::Pointer { .. })
                && self.points_to_part(argument)
            {
                let what = "passing a pointer to a part of a variable";
                let help = "copy the part to a `var` of its own, or pass a pointer to the whole";
                self.gap(model.ast.exprs[argument].span, what, Some(help));
            }
        }
    }

    fn points_to_part(&mut self, pointer: ExprId) -> bool {
        let ast = &self.model.ast;
        let lets = self.part_pointers.get_or_insert_with(|| {
            let mut lets = BitSet::new(ast.locals.len());
            for (index, local) in ast.locals.as_slice().iter().enumerate() {
                if let (LocalKind::Let, Some(tree)) = (local.kind, local.value.initializer)
                    && is_part(ast, tree.root, &lets)
                {
                    lets.insert(index);
                }
            }
            lets
        });
        is_part(ast, pointer, lets)
    }

    fn target(&mut self, mut id: ExprId) {
        let model = self.model;
        while let ExprKind::Member { base, .. } | ExprKind::Index { base, .. } =
            model.ast.exprs[id].kind
        {
            if matches!(model.expr(id).meaning, Meaning::Swizzle(swizzle) if swizzle.len > 1) {
                let help = "assign each component on its own";
                return self.gap(model.ast.exprs[id].span, "assigning to a swizzle", Some(help));
            }
            id = base;
        }
    }

    /// The first thing in a type that breaks the older, stricter layout rules for uniforms. `known`
    /// has the answer for each struct that has been asked about.
    fn uniform_fault(&self, ty: TypeId, known: &mut [Option<Option<String>>]) -> Option<String> {
        let types = &self.model.types;
        match types.kind(ty) {
            TypeKind::Array { element, .. }
                if !types.stride(element).is_multiple_of(UNIFORM_ALIGN) =>
            {
                Some(format!("the stride of `{}` is not a multiple of 16", types.name(ty)))
            }
            TypeKind::Array { element, .. } => self.uniform_fault(element, known),
            TypeKind::Struct(id) => {
                if known[id.index()].is_none() {
                    known[id.index()] = Some(self.member_fault(&types.structs[id].members, known));
                }
                known[id.index()].clone().flatten()
            }
            _ => None,
        }
    }

    fn member_fault(
        &self,
        members: &[Member],
        known: &mut [Option<Option<String>>],
    ) -> Option<String> {
        let (types, mut earliest) = (&self.model.types, 0);
        for &Member { ty, offset, span, .. } in members {
            let kind = types.kind(ty);
            let is_aggregate = matches!(kind, TypeKind::Struct(_) | TypeKind::Array { .. });
            if offset < earliest || (is_aggregate && !offset.is_multiple_of(UNIFORM_ALIGN)) {
                let name = self.model.text(span);
                return Some(format!("`{name}` is at offset {offset}, not a multiple of 16"));
            } else if let Some(fault) = self.uniform_fault(ty, known) {
                return Some(fault);
            } else if let TypeKind::Struct(_) = kind {
                earliest = offset.saturating_add(types[ty].size).saturating_add(15) & !15;
            }
        }
        None
    }
}

/// Whether a pointer or reference is to a member or an element. `lets` are the locals that are such.
fn is_part(ast: &Ast, mut id: ExprId, lets: &BitSet) -> bool {
    while let ExprKind::AddressOf(operand) | ExprKind::Deref(operand) = ast.exprs[id].kind {
        id = operand;
    }
    match ast.exprs[id].kind {
        ExprKind::Member { .. } | ExprKind::Index { .. } => true,
        ExprKind::Local(local) => lets.contains(local.index()),
        _ => false,
    }
}
