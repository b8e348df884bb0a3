//! A checked module, as plain data. Later stages read the syntax tree beside these tables.

use crate::base::{Id, Ids, List};
use crate::eval::{ConstId, Constants};
use crate::lang::{
    Access, AddressSpace, BinaryOp, BindingPoint, Builtin, EarlyDepthTest, Io, ShaderStage, Symbol,
    TexelFormat, TypeName,
};
use crate::source::{Diagnostic, Source, Span};
use crate::syntax::ast::{Ast, DeclId, Expr, ExprId, FunctionDecl, Tree};
use crate::types::{TypeId, Types, View};

pub type GlobalId = Id<Global>;
pub type OverrideId = Id<Override>;
pub type FunctionId = Id<Function>;

pub struct Model {
    pub source: Source,
    pub ast: Ast,
    pub types: Types,
    pub constants: Constants,
    /// By `ExprId`.
    pub exprs: Box<[ExprInfo]>,
    /// By `LocalId`.
    pub locals: Box<[LocalInfo]>,
    /// By `Id<Loop>`.
    pub loops: Box<[LoopInfo]>,
    /// This list and the next three are in dependency order: each item comes after those it uses.
    pub globals: Vec<Global>,
    pub overrides: Vec<Override>,
    pub consts: Vec<NamedConstant>,
    pub functions: Vec<Function>,
    /// In the order of the source.
    pub entry_points: Vec<EntryPoint>,
    /// By the index in a `Count::Override`.
    pub override_sizes: Vec<OverrideSize>,
    /// Compound assignments whose value is an override-expression, to check once it is known.
    pub late_operands: Vec<LateOperand>,
    pub diagnostics: Vec<Diagnostic>,
    /// Whether there is no error. If there is, what it spoils has `TypeId::ERROR` or is left out.
    pub is_valid: bool,
    /// Whether it may use wgpu's extensions.
    pub has_dialect: bool,
}

/// What an expression node turned out to be.
#[derive(Clone, Copy, Debug)]
pub struct ExprInfo {
    pub meaning: Meaning,
    /// The type of the value after any automatic conversion, or the store type of a reference.
    pub ty: TypeId,
    pub stage: Stage,
    /// The value, converted to `ty`, when the stage is `Const`. A constant that an operand of a
    /// later stage uses is always concrete. A `&&` or `||` that a constant decides has one at any stage.
    pub constant: Option<ConstId>,
    /// Set when the node is a reference. A swizzle of a reference is one too.
    pub reference: Option<View>,
    /// Whether the reference is loaded, at this point of the evaluation.
    pub loads: bool,
}

/// A parameter or a name declared in a function, and how the function's text uses it.
#[derive(Clone, Copy, Debug)]
pub struct LocalInfo {
    /// The type of a value, or the store type of a `var`.
    pub ty: TypeId,
    /// How often it, or a part of it, is assigned to or has its address taken.
    pub writes: u32,
    /// How often it appears other than as the base of a struct member.
    pub whole_uses: u32,
    /// A bit for each member that is named, by its index modulo 32.
    pub members_used: u32,
    /// Whether an array or matrix in it has an index that is not a const-expression.
    pub is_indexed: bool,
}

impl LocalInfo {
    pub const UNUSED: LocalInfo = LocalInfo {
        ty: TypeId::ERROR,
        writes: 0,
        whole_uses: 0,
        members_used: 0,
        is_indexed: false,
    };

    #[inline(always)]
    pub const fn member_bit(member: u32) -> u32 {
        1 << (member % 32)
    }
}

/// What the body of a loop can do.
#[derive(Clone, Copy, Debug)]
pub struct LoopInfo {
    /// A range that has all the expressions that the loop repeats.
    pub exprs: List<Expr>,
    /// Whether it can reach its end, or a `continue`.
    pub repeats: bool,
    /// Whether it has a `continue` of its own.
    pub continues: bool,
    /// Whether it may `break`, `return` or `discard`.
    pub may_leave: bool,
}

/// When an expression has its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Never: a type, callee or enumerant, or the far side of a constant `&&` or `||`.
    Unevaluated,
    Const,
    Override,
    Runtime,
}

/// What the names in a node refer to.
#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    /// The syntax says it all: a literal, local, operator or index, or the name of a `const`.
    Plain,
    Global(GlobalId),
    Override(OverrideId),
    /// The member at this index. The base is a struct, a reference to one or a pointer to one.
    Member(u32),
    /// The base is a vector, a reference to one or a pointer to one.
    Swizzle(Swizzle),
    /// A call of this function, or its callee.
    Function(FunctionId),
    /// A call of this builtin, or its callee. A template argument shows in the call's type.
    Builtin(Builtin),
    /// A call that makes or converts to a value of its type. Abstract arguments are already converted.
    Construct,
    /// The node names the type in `ty`.
    Type,
    /// A type generator without its template list.
    Generator(TypeName),
    AddressSpace(AddressSpace),
    Access(Access),
    TexelFormat(TexelFormat),
}

#[derive(Clone, Copy, Debug)]
pub struct Swizzle {
    /// The first `len` are in use.
    pub components: [u8; 4],
    pub len: u8,
}

/// A module-scope `var`.
#[derive(Clone, Debug)]
pub struct Global {
    pub decl: DeclId,
    /// The store type.
    pub ty: TypeId,
    pub view: View,
    pub binding: Option<BindingPoint>,
    /// A const-expression or override-expression.
    pub initializer: Option<Tree>,
    /// A sampler that forms one combined image sampler with the texture at the same binding point.
    pub combined: bool,
    pub coherent: bool,
    pub volatile: bool,
    /// The overrides that its type and initialiser name.
    pub overrides: Ids<Override>,
}

#[derive(Clone, Debug)]
pub struct Override {
    pub decl: DeclId,
    pub ty: TypeId,
    /// The argument of `@id`.
    pub explicit_id: Option<u16>,
    /// Its `@id`, or else the lowest free number in the order of the source.
    pub spec_id: u32,
    /// When the initialiser depends on other overrides: the id of a boolean specialisation constant
    /// that says whether this one was set.
    pub is_set_spec_id: Option<u32>,
    pub initializer: Option<Tree>,
    /// The overrides that its initialiser names.
    pub overrides: Ids<Override>,
}

/// A module-scope `const`.
#[derive(Clone, Copy, Debug)]
pub struct NamedConstant {
    pub decl: DeclId,
    pub value: ConstId,
}

/// The value of `target op= value`.
#[derive(Clone, Copy, Debug)]
pub struct LateOperand {
    pub op: BinaryOp,
    pub target: TypeId,
    pub value: ExprId,
}

/// The length of an array or buffer that depends on overrides.
#[derive(Clone, Copy, Debug)]
pub struct OverrideSize {
    /// An `i32` or `u32` override-expression.
    pub expr: Tree,
    /// What the length must be a multiple of.
    pub multiple_of: u32,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub decl: DeclId,
    pub syntax: FunctionDecl,
    /// `TypeId::VOID` if it returns nothing. The types of parameters are in `locals`.
    pub result: TypeId,
    pub must_use: bool,
    pub stage: Option<ShaderStage>,
    /// What its own text names, each once. Dead code counts.
    pub calls: Ids<Function>,
    pub globals: Ids<Global>,
    pub overrides: Ids<Override>,
    /// Whether it, or anything that it calls, has a `discard`.
    pub discards: bool,
}

#[derive(Clone, Debug)]
pub struct EntryPoint {
    pub function: FunctionId,
    pub stage: ShaderStage,
    /// The arguments of `@workgroup_size`: const-expressions or override-expressions, `i32` or `u32`.
    pub workgroup_size: [Option<Tree>; 3],
    pub subgroup_size: Option<Tree>,
    pub early_depth_test: Option<EarlyDepthTest>,
    /// With structs flattened, in order.
    pub inputs: Vec<InterfaceItem>,
    pub outputs: Vec<InterfaceItem>,
    pub reach: Reach,
}

/// One input or output of an entry point.
#[derive(Clone, Copy, Debug)]
pub struct InterfaceItem {
    /// The parameter or member; the function itself for a bare return value.
    pub name: Symbol,
    pub span: Span,
    pub ty: TypeId,
    pub io: Io,
    /// The index of the parameter; 0 for an output.
    pub parameter: u32,
    /// The index of the member, if the parameter or return value is a struct.
    pub member: Option<u32>,
}

/// All that an entry point statically uses, each list in dependency order.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// Ends with the entry point's own function.
    pub functions: Ids<Function>,
    pub globals: Ids<Global>,
    pub overrides: Ids<Override>,
}

impl Model {
    #[inline(always)]
    pub fn expr(&self, id: ExprId) -> &ExprInfo {
        &self.exprs[id.raw as usize]
    }

    pub fn text(&self, span: Span) -> &str {
        &self.source.text()[span.range()]
    }

    pub fn symbol_text(&self, symbol: Symbol) -> &str {
        self.ast.names.text(symbol, self.source.text())
    }

    pub fn decl_name(&self, decl: DeclId) -> &str {
        self.text(self.ast.decls[decl].name.span)
    }

    /// Where the name of an entry point is declared.
    pub fn entry_span(&self, entry: &EntryPoint) -> Span {
        self.ast.decls[self.functions[entry.function].decl].name.span
    }
}
