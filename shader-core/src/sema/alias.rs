//! Alias analysis: no call may reach the same memory in two ways if one of them writes (§alias-analysis).

use super::Checker;
use super::model::{FunctionId, GlobalId, Meaning};
use crate::base::{BitSet, List, filled};
use crate::lang::Builtin;
use crate::source::Diagnostic;
use crate::syntax::ast::{ExprId, ExprKind, LocalId, LocalKind};
use crate::types::TypeKind;

/// The variable or pointer parameter through which a function reaches some memory.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Root {
    Global(GlobalId),
    Local(LocalId),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    None,
    Read,
    Write,
}

impl Use {
    fn conflicts_with(self, other: Use) -> bool {
        self.min(other) != Use::None && self.max(other) == Use::Write
    }
}

/// The module-scope variables that a function and its callees use.
struct GlobalUses {
    used: BitSet,
    written: BitSet,
}

struct Analysis {
    /// By `FunctionId`.
    globals: Vec<GlobalUses>,
    /// By `LocalId`: how a function and its callees use the memory behind a pointer parameter.
    local_uses: Box<[Use]>,
    /// By `LocalId`: the root of a `let` that holds a pointer.
    pointer_roots: Box<[Option<Root>]>,
}

impl Analysis {
    /// Records a use by the newest function.
    fn record(&mut self, root: Option<Root>, usage: Use) {
        let globals = self.globals.last_mut().expect("inside a function");
        match (root, usage) {
            (None, _) | (_, Use::None) => {}
            (Some(Root::Local(local)), _) => {
                self.local_uses[local.index()] = usage.max(self.local_uses[local.index()])
            }
            (Some(Root::Global(global)), _) => {
                globals.used.insert(global.index());
                if usage == Use::Write {
                    globals.written.insert(global.index());
                }
            }
        }
    }

    fn global_use(&self, function: FunctionId, global: GlobalId) -> Use {
        let globals = &self.globals[function.index()];
        match (globals.written.contains(global.index()), globals.used.contains(global.index())) {
            (true, _) => Use::Write,
            (_, true) => Use::Read,
            _ => Use::None,
        }
    }
}

impl Checker<'_> {
    pub(super) fn check_aliasing(&mut self) {
        if !self.facts.iter().any(|facts| facts.has_pointer_parameter) {
            return;
        }
        let locals = self.ast.locals.len();
        let mut analysis = Analysis {
            globals: Vec::new(),
            local_uses: filled(Use::None, locals),
            pointer_roots: filled(None, locals),
        };
        for index in 0..self.functions.len() {
            self.function_aliases(FunctionId::new(index), &mut analysis);
        }
    }

    fn function_aliases(&mut self, id: FunctionId, analysis: &mut Analysis) {
        let function = &self.functions[id];
        let mut globals = GlobalUses {
            used: BitSet::new(self.globals.len()),
            written: BitSet::new(self.globals.len()),
        };
        for callee in &function.calls {
            globals.used.add_all(&analysis.globals[callee.index()].used);
            globals.written.add_all(&analysis.globals[callee.index()].written);
        }
        analysis.globals.push(globals);
        for local in function.syntax.locals.start as usize..function.syntax.locals.end as usize {
            if let TypeKind::Pointer { .. } = self.types[self.local_types[local]].kind
                && let Some(value) = self.ast.locals[LocalId::new(local)].value.initializer
            {
                analysis.pointer_roots[local] = self.root(value.root, analysis);
            }
        }
        let exprs = self.ast.decls[function.decl].exprs;
        let mut node = exprs.at(0);
        while node.raw < exprs.end {
            let info = &self.exprs[node.index()];
            match (self.ast.exprs[node].kind, info.meaning) {
                _ if info.loads => analysis.record(self.root(node, analysis), Use::Read),
                (ExprKind::Call { arguments, .. }, Meaning::Function(callee)) => {
                    self.call_aliases(callee, arguments, analysis)
                }
                (ExprKind::Call { arguments, .. }, Meaning::Builtin(builtin))
                    if builtin.is_atomic()
                        || builtin.is_ray_query()
                        || builtin == Builtin::WorkgroupUniformLoad =>
                {
                    let only_reads =
                        matches!(builtin, Builtin::AtomicLoad | Builtin::WorkgroupUniformLoad);
                    analysis.record(
                        self.root(self.ast.arguments[arguments.at(0)], analysis),
                        if only_reads { Use::Read } else { Use::Write },
                    );
                }
                _ if self.assigned.contains(node.index()) => {
                    analysis.record(self.root(node, analysis), Use::Write)
                }
                _ => {}
            }
            node.raw += 1;
        }
    }

    /// The root of a reference or pointer.
    fn root(&self, mut id: ExprId, analysis: &Analysis) -> Option<Root> {
        loop {
            id = match (self.ast.exprs[id].kind, self.exprs[id.index()].meaning) {
                (_, Meaning::Global(global)) => return Some(Root::Global(global)),
                (ExprKind::Local(local), _)
                    if matches!(self.ast.locals[local].kind, LocalKind::Let) =>
                {
                    return analysis.pointer_roots[local.index()];
                }
                (ExprKind::Local(local), _) => return Some(Root::Local(local)),
                (
                    ExprKind::Member { base, .. }
                    | ExprKind::Index { base, .. }
                    | ExprKind::AddressOf(base)
                    | ExprKind::Deref(base),
                    _,
                ) => base,
                (ExprKind::Call { arguments, .. }, Meaning::Builtin(_)) => {
                    self.ast.arguments[arguments.at(0)]
                }
                _ => return None,
            };
        }
    }

    fn call_aliases(
        &mut self,
        callee: FunctionId,
        arguments: List<ExprId>,
        analysis: &mut Analysis,
    ) {
        if !self.facts[callee.index()].has_pointer_parameter {
            return;
        }
        let parameters = self.functions[callee].syntax.locals;
        let mut pointers: Vec<(ExprId, Option<Root>, Use)> = Vec::new();
        for (position, &argument) in self.ast.arguments[arguments].iter().enumerate() {
            let TypeKind::Pointer { .. } = self.types.kind(self.exprs[argument.index()].ty) else {
                continue;
            };
            let (root, usage) = (
                self.root(argument, analysis),
                analysis.local_uses[parameters.at(position).index()],
            );
            analysis.record(root, usage);
            if let Some(&(other, ..)) =
                pointers.iter().find(|other| other.1 == root && other.2.conflicts_with(usage))
            {
                let error = Diagnostic::error(
                    self.span(argument),
                    "two pointer arguments reach the same variable, and the function writes through one",
                );
                self.report(
                    error
                        .with_related(self.span(other), "this is the other one")
                        .with_help("pass a copy for one of them"),
                );
            } else if let Some(Root::Global(global)) = root {
                if usage.conflicts_with(analysis.global_use(callee, global)) {
                    self.aliases_global(argument, callee, global);
                }
            }
            pointers.push((argument, root, usage));
        }
    }

    #[cold]
    fn aliases_global(&mut self, argument: ExprId, callee: FunctionId, global: GlobalId) {
        let function = self.ast.decls[self.functions[callee].decl].name.span;
        let variable = self.text(self.ast.decls[self.globals[global].decl].name.span);
        let message = format!(
            "`{}` reaches `{variable}` both through this pointer and by name, and writes to it",
            self.text(function)
        );
        self.report(
            Diagnostic::error(self.span(argument), message)
                .with_related(function, "declared here")
                .with_help("use only the pointer, or only the name"),
        );
    }
}
