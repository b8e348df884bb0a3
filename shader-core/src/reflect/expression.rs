//! Scalar expressions over overrides, which a host evaluates to learn a workgroup size or an array count.

use super::{Scalar, Value};

/// A small tree with WGSL's meaning. Every node is a scalar, and parts without overrides are already folded.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    /// The type of the result.
    pub scalar: Scalar,
    /// How it is computed.
    pub kind: ExpressionKind,
}

/// A node of an [`Expression`].
#[derive(Clone, Debug, PartialEq)]
pub enum ExpressionKind {
    /// A value known at build time.
    Literal(Value),
    /// The value that the host gives this position of `Reflection::overrides`, or else its default.
    Override(usize),
    /// An operation on the operands, in WGSL's order.
    Apply(Operation, Vec<Expression>),
    /// Something too large or too rare to describe. Only compiling with the overrides' values evaluates it.
    Opaque,
}

/// An operator or builtin function of WGSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is the WGSL operator or function of that name")]
pub enum Operation {
    /// A value constructor such as `u32(x)`.
    Convert,
    Negate,
    /// `!` on a `bool`, `~` on an integer.
    Not,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    /// `&` or `&&`.
    And,
    /// `|` or `||`.
    Or,
    Xor,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Abs,
    Min,
    Max,
    Clamp,
    Select,
}

impl Expression {
    /// A `u32` known at build time.
    pub fn from_u32(value: u32) -> Self {
        Self { scalar: Scalar::U32, kind: ExpressionKind::Literal(Value::Int(value.into())) }
    }

    /// The value, if it is a non-negative integer known at build time.
    pub fn as_u32(&self) -> Option<u32> {
        match self.kind {
            ExpressionKind::Literal(Value::Int(value)) => u32::try_from(value).ok(),
            _ => None,
        }
    }
}
