//! Finds which textures are sampled with which samplers, following both through `let` and function parameters.

use super::Checked;
use crate::base::sort_by_key;
use crate::lang::{Builtin, SamplingKind};
use crate::limits::PASSED_SAMPLINGS;
use crate::sema::Model;
use crate::sema::model::{Function, Meaning, Reach};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{ExprId, ExprKind};
use crate::types::{Properties, TypeKind};

/// What a texture or sampler expression stands for inside a function.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Handle {
    Global(u32),
    Parameter(u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Pair {
    texture: Handle,
    sampler: Handle,
    kind: SamplingKind,
}

impl Pair {
    /// The raw `GlobalId`s, unless a caller has yet to supply one.
    fn globals(self) -> Option<(u32, u32, SamplingKind)> {
        match (self.texture, self.sampler) {
            (Handle::Global(texture), Handle::Global(sampler)) => {
                Some((texture, sampler, self.kind))
            }
            _ => None,
        }
    }
}

/// The pairs that each function's own text forms, and those that its calls form from its arguments.
#[derive(Default)]
pub struct Samplings {
    /// By `FunctionId`: the pairs of two globals, which stay with the function that forms them.
    complete: Vec<Vec<Pair>>,
    /// By `FunctionId`: the pairs with a parameter, which each caller takes over.
    open: Vec<Vec<Pair>>,
    /// How many were taken over.
    passed: usize,
}

impl Samplings {
    pub fn new(model: &Model) -> Checked<Self> {
        let mut samplings = Self::default();
        if model.globals.iter().any(|global| {
            matches!(model.types.kind(model.types.resource(global.ty)), TypeKind::Sampler { .. })
        }) {
            // Callees come before their callers.
            for function in &model.functions {
                let pairs = Scan::new(model, function).pairs(&mut samplings)?;
                let (complete, open) = pairs.iter().partition(|pair| pair.globals().is_some());
                samplings.complete.push(complete);
                samplings.open.push(open);
            }
        }
        Ok(samplings)
    }

    /// The raw `GlobalId`s of each texture and sampler that are used together.
    pub fn of(&self, reach: &Reach) -> Vec<(u32, u32, SamplingKind)> {
        let mut pairs = Vec::new();
        for function in &reach.functions {
            pairs.extend_from_slice(self.complete.get(function.index()).map_or(&[], Vec::as_slice));
        }
        distinct(pairs).into_iter().filter_map(Pair::globals).collect()
    }
}

struct Scan<'a> {
    model: &'a Model,
    function: &'a Function,
    /// By position among the function's locals.
    locals: Vec<Option<Handle>>,
}

impl<'a> Scan<'a> {
    fn new(model: &'a Model, function: &'a Function) -> Self {
        let locals = function.syntax.locals;
        let mut scan = Self { model, function, locals: Vec::with_capacity(locals.len()) };
        for (position, local) in model.ast.locals[locals].iter().enumerate() {
            let handle = match local.value.initializer {
                _ if !model
                    .types
                    .is(model.locals[locals.at(position).index()].ty, Properties::HANDLE) =>
                {
                    None
                }
                Some(initializer) => scan.handle(initializer.root),
                None => Some(Handle::Parameter(position as u32)),
            };
            scan.locals.push(handle);
        }
        scan
    }

    fn pairs(&self, earlier: &mut Samplings) -> Checked<Vec<Pair>> {
        let (ast, mut pairs) = (&self.model.ast, Vec::new());
        let exprs = ast.decls[self.function.decl].exprs;
        let mut index = exprs.start as usize;
        while index < exprs.end as usize {
            if let ExprKind::Call { arguments, .. } = ast.exprs.at(index).kind {
                match self.model.exprs[index].meaning {
                    Meaning::Builtin(builtin) if builtin.is_texture() => {
                        pairs.extend(self.builtin(builtin, &ast.arguments[arguments]))
                    }
                    Meaning::Function(callee) => {
                        let open = earlier.open.get(callee.index()).map_or(&[][..], Vec::as_slice);
                        earlier.passed += open.len();
                        if earlier.passed > PASSED_SAMPLINGS {
                            return Err(too_many(ast.exprs.at(index).span));
                        }
                        for &pair in open {
                            pairs.extend(self.passed(pair, &ast.arguments[arguments]));
                        }
                    }
                    _ => {}
                }
            }
            index += 1;
        }
        Ok(distinct(pairs))
    }

    fn builtin(&self, builtin: Builtin, arguments: &[ExprId]) -> Option<Pair> {
        // Every function that takes a sampler takes it straight after the texture.
        for at in 1..arguments.len() {
            if let TypeKind::Sampler { comparison } =
                self.model.types.kind(self.model.expr(arguments[at]).ty)
            {
                let kind = match builtin {
                    _ if comparison => SamplingKind::Compare,
                    Builtin::TextureGather => SamplingKind::Gather,
                    _ => SamplingKind::Sample,
                };
                return Some(Pair {
                    texture: self.handle(arguments[at - 1])?,
                    sampler: self.handle(arguments[at])?,
                    kind,
                });
            }
        }
        None
    }

    /// A callee's pair in terms of this function.
    fn passed(&self, pair: Pair, arguments: &[ExprId]) -> Option<Pair> {
        let resolve = |handle| match handle {
            Handle::Parameter(position) => self.handle(*arguments.get(position as usize)?),
            global => Some(global),
        };
        Some(Pair { texture: resolve(pair.texture)?, sampler: resolve(pair.sampler)?, ..pair })
    }

    fn handle(&self, mut expr: ExprId) -> Option<Handle> {
        // An element of a binding array counts as the array.
        while let ExprKind::Index { base, .. } = self.model.ast.exprs[expr].kind {
            expr = base;
        }
        match (self.model.ast.exprs[expr].kind, self.model.expr(expr).meaning) {
            (_, Meaning::Global(global)) => Some(Handle::Global(global.raw)),
            (ExprKind::Local(local), _) => {
                *self.locals.get((local.raw - self.function.syntax.locals.start) as usize)?
            }
            _ => None,
        }
    }
}

fn too_many(call: Span) -> Box<Diagnostic> {
    let message = format!(
        "calls pass on more pairs of a texture and a sampler than the limit of {PASSED_SAMPLINGS}"
    );
    Box::new(
        Diagnostic::error(call, message)
            .with_help("name the texture and the sampler where they are used"),
    )
}

fn distinct(mut pairs: Vec<Pair>) -> Vec<Pair> {
    let number = |handle| match handle {
        Handle::Global(index) => index << 1,
        Handle::Parameter(index) => index << 1 | 1,
    };
    sort_by_key(&mut pairs, &|pair| {
        (number(pair.texture), u64::from(number(pair.sampler)) << 8 | pair.kind as u64)
    });
    pairs.dedup();
    pairs
}
