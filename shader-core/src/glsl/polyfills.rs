//! WGSL functions for the GLSL builtins that no short expression can replace.
//!
//! In a text, `$A` is the type of the first argument, `$S` its scalar type, and `$B`, `$I` and `$U`
//! the bool, signed and unsigned types of its shape. A text names nothing that a shader can declare.

pub struct Polyfill {
    pub name: &'static str,
    /// How many parameters come before the `out` ones.
    pub inputs: usize,
    /// What follows `fn name`.
    pub text: &'static str,
}

pub static MOD: Polyfill = Polyfill {
    name: "mod",
    inputs: 2,
    text: "(x: $A, y: $A) -> $A {
    return x - y * floor(x / y);
}",
};

pub static IS_NAN: Polyfill = Polyfill {
    name: "isnan",
    inputs: 1,
    text: "(x: $A) -> $B {
    return (bitcast<$U>(x) & $U(0x7fffffffu)) > $U(0x7f800000u);
}",
};

pub static IS_INF: Polyfill = Polyfill {
    name: "isinf",
    inputs: 1,
    text: "(x: $A) -> $B {
    return (bitcast<$U>(x) & $U(0x7fffffffu)) == $U(0x7f800000u);
}",
};

/// Keeps an infinity or NaN from being a const-expression, which would be an error.
pub static FROM_BITS: Polyfill = Polyfill {
    name: "from_bits",
    inputs: 1,
    text: "(bits: u32) -> f32 {
    return bitcast<f32>(bits);
}",
};

/// Keeps a constant from WGSL's checks, where GLSL only leaves the result undefined.
pub static AT_RUN_TIME: Polyfill = Polyfill {
    name: "at_run_time",
    inputs: 1,
    text: "(x: $A) -> $A {
    return x;
}",
};

pub static BITS_BELOW: Polyfill = Polyfill {
    name: "bits_below",
    inputs: 2,
    text: "(ballot: $A, end: u32) -> u32 {
    let kept = $U(clamp(i32(end) - $I(0, 32, 64, 96), $I(0), $I(32)));
    let mask = select(($U(1u) << kept) - 1u, ~$U(), kept == $U(32u));
    return dot(countOneBits(ballot & mask), $U(1u));
}",
};

pub static MODF: Polyfill = Polyfill {
    name: "modf",
    inputs: 1,
    text: "(x: $A, whole: ptr<function, $A>) -> $A {
    let parts = modf(x);
    *whole = parts.whole;
    return parts.fract;
}",
};

pub static FREXP: Polyfill = Polyfill {
    name: "frexp",
    inputs: 1,
    text: "(x: $A, exponent: ptr<function, $I>) -> $A {
    let parts = frexp(x);
    *exponent = parts.exp;
    return parts.fract;
}",
};

pub static ADD_CARRY: Polyfill = Polyfill {
    name: "add_carry",
    inputs: 2,
    text: "(x: $A, y: $A, carry: ptr<function, $A>) -> $A {
    *carry = $A(x + y < x);
    return x + y;
}",
};

pub static SUBTRACT_BORROW: Polyfill = Polyfill {
    name: "subtract_borrow",
    inputs: 2,
    text: "(x: $A, y: $A, borrow: ptr<function, $A>) -> $A {
    *borrow = $A(x < y);
    return x - y;
}",
};

/// The unsigned product from 16-bit halves, less what each negative factor added to its top.
pub static MULTIPLY_EXTENDED: Polyfill = Polyfill {
    name: "multiply_extended",
    inputs: 2,
    text: "(x: $A, y: $A, high: ptr<function, $A>, low: ptr<function, $A>) {
    let half = $U(16u);
    let mask = $U(0xffffu);
    let a = $U(x);
    let b = $U(y);
    let first = (a >> half) * (b & mask) + (((a & mask) * (b & mask)) >> half);
    let second = (a & mask) * (b >> half) + (first & mask);
    let top = (a >> half) * (b >> half) + (first >> half) + (second >> half);
    *high = $A(top) - select($A(), y, x < $A()) - select($A(), x, y < $A());
    *low = x * y;
}",
};

/// By the size of the matrix, from 2.
pub static INVERSE: [Polyfill; 3] = [
    Polyfill {
        name: "inverse",
        inputs: 1,
        text: "(m: $A) -> $A {
    return $A(m[1].y, -m[0].y, -m[1].x, m[0].x) * (1.0 / determinant(m));
}",
    },
    Polyfill {
        name: "inverse",
        inputs: 1,
        text: "(m: $A) -> $A {
    let rows = $A(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return transpose(rows) * (1.0 / dot(m[0], rows[0]));
}",
    },
    Polyfill {
        name: "inverse",
        inputs: 1,
        text: "(m: $A) -> $A {
    let s = cross(m[0].xyz, m[1].xyz);
    let t = cross(m[2].xyz, m[3].xyz);
    let u = m[0].xyz * m[1].w - m[1].xyz * m[0].w;
    let v = m[2].xyz * m[3].w - m[3].xyz * m[2].w;
    let rows = $A(
        vec4<$S>(cross(m[1].xyz, v) + t * m[1].w, -dot(m[1].xyz, t)),
        vec4<$S>(cross(v, m[0].xyz) - t * m[0].w, dot(m[0].xyz, t)),
        vec4<$S>(cross(m[3].xyz, u) + s * m[3].w, -dot(m[3].xyz, s)),
        vec4<$S>(cross(u, m[2].xyz) - s * m[2].w, dot(m[2].xyz, s)),
    );
    return transpose(rows) * (1.0 / (dot(s, v) + dot(t, u)));
}",
    },
];
