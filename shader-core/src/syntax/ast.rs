//! The syntax tree, in flat arrays.
//!
//! Expressions are stored in evaluation order: each node comes after its operands, and the nodes of
//! one [`Tree`] are consecutive. Later stages therefore loop over an expression and never recurse.
//! Types are expressions too, and parentheses leave no node. Local names are already bound.

use super::bindings::Bindings;
use crate::base::{Arena, BitSet, Id, List};
use crate::lang::{BinaryOp, Extensions, Names, Scalar, Symbol, UnaryOp, spelled_enum};
use crate::source::{Severity, Span};

pub type ExprId = Id<Expr>;
pub type LocalId = Id<Local>;
pub type DeclId = Id<Decl>;

#[derive(Default)]
pub struct Ast {
    pub names: Names,
    pub(super) bindings: Bindings,
    pub extensions: Extensions,
    /// The first extension of the wgpu dialect that is enabled.
    pub wgpu_extension: Option<Span>,
    /// In the order of the source.
    pub decls: Arena<Decl>,
    pub exprs: Arena<Expr>,
    /// The arguments of calls and template lists.
    pub arguments: Arena<ExprId>,
    /// The arguments of attributes.
    pub trees: Arena<Tree>,
    pub stmts: Arena<Stmt>,
    pub branches: Arena<Branch>,
    pub clauses: Arena<Clause>,
    pub loops: Arena<Loop>,
    pub locals: Arena<Local>,
    /// Struct members and function parameters.
    pub fields: Arena<Field>,
    pub attributes: Arena<Attribute>,
    /// The first use, in each declaration, of each name that is not local.
    pub uses: Arena<Ident>,
    /// Sorted by the start of their range; an outer one comes before those inside it.
    pub filters: Vec<Filter>,
    /// The names that text with a syntax error may have been meant to declare.
    pub maybe_declared: Option<BitSet>,
}

#[derive(Clone, Copy, Debug)]
pub struct Ident {
    pub symbol: Symbol,
    pub span: Span,
}

/// A whole expression: the nodes from `first` to `root`, inclusive.
#[derive(Clone, Copy, Debug)]
pub struct Tree {
    pub first: ExprId,
    pub root: ExprId,
}

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

impl Expr {
    /// The name after the dot, if it is a member or swizzle.
    #[inline(always)]
    pub fn member_name(&self) -> Option<Ident> {
        let ExprKind::Member { symbol, name_start, .. } = self.kind else { return None };
        Some(Ident { symbol, span: Span { start: name_start, end: self.span.end } })
    }
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    Bool(bool),
    Int(Scalar, i64),
    /// Already rounded to its type.
    Float(Scalar, f64),
    /// A parameter, or a name declared in a function.
    Local(LocalId),
    /// A module-scope or predeclared name, perhaps with a template list.
    Name {
        symbol: Symbol,
        template: List<ExprId>,
    },
    /// The callee is a `Name` that comes before the arguments.
    Call {
        callee: ExprId,
        arguments: List<ExprId>,
    },
    Unary {
        op: UnaryOp,
        operand: ExprId,
    },
    AddressOf(ExprId),
    Deref(ExprId),
    /// For `&&` and `||`, `left` is the [`ExprKind::ShortCircuit`] node.
    Binary {
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
    },
    /// Stands between the operands of `&&` or `||` and has the value of the left one. The nodes
    /// between it and `end`, the `Binary` node, are evaluated only if that does not decide.
    ShortCircuit {
        op: BinaryOp,
        left: ExprId,
        end: ExprId,
    },
    Index {
        base: ExprId,
        index: ExprId,
    },
    /// A struct member or a swizzle. Its name runs from `name_start` to the end of the node.
    Member {
        base: ExprId,
        symbol: Symbol,
        name_start: u32,
    },
}

pub type Block = List<Stmt>;

#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    /// The whole of a simple statement, or the keyword of one with a body.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum StmtKind {
    Block(Block),
    /// `let`, `var` or `const`.
    Declare(LocalId),
    /// `target = value`, or `target op= value`.
    Assign {
        target: Tree,
        op: Option<BinaryOp>,
        value: Tree,
    },
    /// `++` with `Add`, or `--` with `Subtract`.
    Increment {
        target: Tree,
        op: BinaryOp,
    },
    /// `_ = value`.
    Phony(Tree),
    Call(Tree),
    /// An `if` with each of its `else if`s.
    If {
        branches: List<Branch>,
        otherwise: Option<Block>,
    },
    Switch {
        selector: Tree,
        clauses: List<Clause>,
    },
    /// `loop`, `for` or `while`.
    Loop(Id<Loop>),
    Break,
    Continue,
    Discard,
    Return(Option<Tree>),
    ConstAssert(Tree),
}

#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub condition: Tree,
    pub body: Block,
}

#[derive(Clone, Copy, Debug)]
pub struct Clause {
    pub selectors: List<Tree>,
    /// The keyword, if this clause is also the default.
    pub default: Option<Span>,
    pub body: Block,
}

/// `initializer; loop { if !condition { break; } body; continuing { continuing; break if break_if; } }`
#[derive(Clone, Copy, Debug)]
pub struct Loop {
    /// At most one statement.
    pub initializer: Block,
    pub condition: Option<Tree>,
    pub body: Block,
    /// The `continuing` block, or the update of a `for`.
    pub continuing: Block,
    pub break_if: Option<Tree>,
}

#[derive(Clone, Copy, Debug)]
pub struct Local {
    pub name: Ident,
    pub kind: LocalKind,
    pub value: Definition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalKind {
    Parameter,
    Let,
    Var,
    Const,
}

/// What follows the name in a `var`, `let`, `const` or `override`, and the template list of a `var`.
#[derive(Clone, Copy, Debug)]
pub struct Definition {
    pub template: List<Tree>,
    pub ty: Option<Tree>,
    pub initializer: Option<Tree>,
}

/// A module-scope declaration or assertion.
#[derive(Clone, Copy, Debug)]
pub struct Decl {
    pub kind: DeclKind,
    /// The keyword, for a `const_assert`.
    pub name: Ident,
    pub attributes: List<Attribute>,
    /// All of it, attributes included.
    pub span: Span,
    pub uses: List<Ident>,
    /// Every expression inside it.
    pub exprs: List<Expr>,
}

#[derive(Clone, Copy, Debug)]
pub enum DeclKind {
    Var(Definition),
    Const(Definition),
    Override(Definition),
    Alias(Tree),
    Struct(List<Field>),
    Function(FunctionDecl),
    ConstAssert(Tree),
    /// A declaration with a syntax error. Its name is known, so that its uses cause no more errors.
    Broken,
}

#[derive(Clone, Copy, Debug)]
pub struct FunctionDecl {
    pub parameters: List<Field>,
    pub result: Option<Tree>,
    pub result_attributes: List<Attribute>,
    pub body: Block,
    /// The parameters, then every name declared in the body.
    pub locals: List<Local>,
    /// Whether statements with syntax errors were left out of the body.
    pub has_gaps: bool,
}

/// A struct member or a function parameter.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: Ident,
    pub attributes: List<Attribute>,
    pub ty: Tree,
}

#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    pub name: AttributeName,
    pub span: Span,
    pub arguments: List<Tree>,
    /// The arguments of an attribute that takes words and not expressions.
    pub words: [Option<Span>; 2],
}

spelled_enum! {
    /// What can follow `@`. Only translated shaders have `combined` and `offset`.
    AttributeName {
        Location = "location", Group = "group", Binding = "binding", Builtin = "builtin",
        Vertex = "vertex", Fragment = "fragment", Compute = "compute",
        WorkgroupSize = "workgroup_size", Interpolate = "interpolate", Align = "align", Size = "size",
        Id = "id", Invariant = "invariant", MustUse = "must_use", BlendSrc = "blend_src",
        Diagnostic = "diagnostic", SubgroupSize = "subgroup_size", Combined = "combined",
        EarlyDepthTest = "early_depth_test", Coherent = "coherent", Volatile = "volatile",
        Offset = "offset",
    }
}

spelled_enum! {
    /// A diagnostic that a filter can control.
    Rule { DerivativeUniformity = "derivative_uniformity", SubgroupUniformity = "subgroup_uniformity" }
}

/// A `diagnostic` directive or attribute.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    /// The text that it applies to.
    pub range: Span,
    pub rule: Rule,
    /// `None` for `off`.
    pub severity: Option<Severity>,
}

impl Ast {
    /// An empty tree, with room for what typical code of this many tokens needs.
    pub fn for_tokens(names: Names, tokens: usize) -> Ast {
        // A small shader is mostly declarations, and a tiny one must not pay for unused room.
        let room = |per_token: usize| tokens / per_token + (tokens / 8).min(16);
        Ast {
            bindings: Bindings::new(names.count()),
            names,
            extensions: Extensions::default(),
            wgpu_extension: None,
            decls: Arena::with_capacity(room(40)),
            exprs: Arena::with_capacity(room(2)),
            arguments: Arena::with_capacity(room(8)),
            trees: Arena::with_capacity(room(40)),
            stmts: Arena::with_capacity(room(12)),
            branches: Arena::with_capacity(room(100)),
            clauses: Arena::default(),
            loops: Arena::default(),
            locals: Arena::with_capacity(room(20)),
            fields: Arena::with_capacity(room(32)),
            attributes: Arena::with_capacity(room(40)),
            uses: Arena::with_capacity(room(12)),
            filters: Vec::new(),
            maybe_declared: None,
        }
    }

    /// The first module-scope declaration of a name, of those without a syntax error if there is one.
    #[inline(always)]
    pub fn declaration(&self, name: Symbol) -> Option<DeclId> {
        self.bindings.get(name)
    }

    pub fn is_entry_point(&self, decl: &Decl) -> bool {
        use AttributeName::{Compute, Fragment, Vertex};
        self.attributes[decl.attributes]
            .iter()
            .any(|it| matches!(it.name, Vertex | Fragment | Compute))
    }

    /// What a chain of members and indices starts from.
    #[inline(always)]
    pub fn whole(&self, mut id: ExprId) -> ExprId {
        while let ExprKind::Member { base, .. } | ExprKind::Index { base, .. } = self.exprs[id].kind
        {
            id = base;
        }
        id
    }

    /// The first node of the expression whose root is `id`.
    pub fn first_node(&self, mut id: ExprId) -> ExprId {
        loop {
            id = match self.exprs[id].kind {
                ExprKind::Name { template, .. } if !template.is_empty() => {
                    self.arguments[template.at(0)]
                }
                ExprKind::Call { callee: first, .. }
                | ExprKind::Unary { operand: first, .. }
                | ExprKind::AddressOf(first)
                | ExprKind::Deref(first)
                | ExprKind::Binary { left: first, .. }
                | ExprKind::ShortCircuit { left: first, .. }
                | ExprKind::Index { base: first, .. }
                | ExprKind::Member { base: first, .. } => first,
                _ => return id,
            };
        }
    }
}
