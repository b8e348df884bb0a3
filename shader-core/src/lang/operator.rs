//! The operators that compute values.

spelled_enum! {
    /// A prefix operator other than `&` and `*`.
    UnaryOp {
        Negate = "-", Not = "!", Complement = "~",
    }
}

spelled_enum! {
    /// An infix operator.
    BinaryOp {
        Add = "+", Subtract = "-", Multiply = "*", Divide = "/", Remainder = "%",
        And = "&", Or = "|", Xor = "^", ShiftLeft = "<<", ShiftRight = ">>",
        Equal = "==", NotEqual = "!=", Less = "<", LessEqual = "<=", Greater = ">",
        GreaterEqual = ">=",
        LogicalAnd = "&&", LogicalOr = "||",
    }
}

impl BinaryOp {
    #[inline(always)]
    pub const fn is_comparison(self) -> bool {
        self as u8 >= BinaryOp::Equal as u8 && self as u8 <= BinaryOp::GreaterEqual as u8
    }

    #[inline(always)]
    pub const fn is_shift(self) -> bool {
        matches!(self, BinaryOp::ShiftLeft | BinaryOp::ShiftRight)
    }

    #[inline(always)]
    pub const fn short_circuits(self) -> bool {
        matches!(self, BinaryOp::LogicalAnd | BinaryOp::LogicalOr)
    }
}
