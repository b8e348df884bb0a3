//! Alias analysis: no call may reach the same memory in two ways if one of them writes (§alias-analysis).

use super::Checker;
use super::model::{FunctionId, GlobalId, Meaning};
use crate::base::{Arena, BitSet, List, filled};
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

/// A pointer into a module-scope variable, passed to a function that might also use it by name.
#[derive(Clone, Copy)]
struct PassedGlobal {
    argument: ExprId,
    callee: FunctionId,
    global: GlobalId,
    usage: Use,
}

struct Analysis {
    function: FunctionId,
    /// What the body of each function does to module-scope variables, in the order of the functions.
    global_uses: Arena<(FunctionId, GlobalId, Use)>,
    passed: Arena<PassedGlobal>,
    /// By `LocalId`: how a function and its callees use the memory behind a pointer parameter.
    local_uses: Box<[Use]>,
    /// By `LocalId`: the root of a `let` that holds a pointer.
    pointer_roots: Box<[Option<Root>]>,
}

impl Analysis {
    fn record(&mut self, root: Option<Root>, usage: Use) {
        match (root, usage) {
            (None, _) | (_, Use::None) => {}
            (Some(Root::Local(local)), _) => {
                let known = &mut self.local_uses[local.index()];
                *known = if usage as u8 > *known as u8 { usage } else { *known };
            }
            (Some(Root::Global(global)), _) => {
                self.global_uses.push((self.function, global, usage));
            }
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
            function: FunctionId::new(0),
            global_uses: Arena::default(),
            passed: Arena::default(),
            local_uses: filled(Use::None, locals),
            pointer_roots: filled(None, locals),
        };
        for index in 0..self.functions.len() {
            analysis.function = FunctionId::new(index);
            self.function_aliases(&mut analysis);
        }
        let mut batches = BitSet::new(self.globals.len());
        for passed in analysis.passed.as_slice() {
            if batches.insert(passed.global.index() / 64) {
                self.check_passed_globals(passed.global.index() / 64, &analysis);
            }
        }
    }

    /// Follows 64 variables through the calls at a time, so that a function needs two words of memory.
    fn check_passed_globals(&mut self, batch: usize, analysis: &Analysis) {
        let bit =
            |global: GlobalId| u64::from(global.index() / 64 == batch) << (global.index() % 64);
        let mut used = filled(0, self.functions.len());
        let mut written = used.clone();
        for &(function, global, usage) in analysis.global_uses.as_slice() {
            used[function.index()] |= bit(global);
            written[function.index()] |= if let Use::Write = usage { bit(global) } else { 0 };
        }
        for (index, function) in self.functions.iter().enumerate() {
            for callee in &function.calls {
                used[index] |= used[callee.index()];
                written[index] |= written[callee.index()];
            }
        }
        for passed in analysis.passed.as_slice() {
            let conflicting = if let Use::Write = passed.usage { &used } else { &written };
            if conflicting[passed.callee.index()] & bit(passed.global) != 0 {
                self.aliases_global(passed.argument, passed.callee, passed.global);
            }
        }
    }

    fn function_aliases(&mut self, analysis: &mut Analysis) {
        let function = &self.functions[analysis.function];
        for local in function.syntax.locals.start as usize..function.syntax.locals.end as usize {
            if let TypeKind::Pointer { .. } = self.types[self.locals[local].ty].kind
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
            } else if let (Some(Root::Global(global)), Use::Read | Use::Write) = (root, usage) {
                analysis.passed.push(PassedGlobal { argument, callee, global, usage });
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
