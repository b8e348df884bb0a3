// --- operands of different types
fn f(i: i32, u: u32, x: f32, v2: vec2f, v3: vec3f, id: vec3u, flag: bool) {
    _ = i * x;
//      ^ error: cannot apply `*` to `i32` and `f32`
// = `i32`
// = arithmetic takes numbers or vectors of one size, with the same scalar type
// = convert the left operand with `f32(…)`
//          ~ `f32`
    _ = x + u;
//          ^ error: cannot apply `+` to `f32` and `u32`
// = `u32`
// = arithmetic takes numbers or vectors of one size, with the same scalar type
// = convert the right operand with `f32(…)`
//      ~ `f32`
    _ = u * 0.5;
//      ^ error: cannot apply `*` to `u32` and `abstract-float`
// = `u32`
// = arithmetic takes numbers or vectors of one size, with the same scalar type
// = convert the left operand with `f32(…)`
//          ~~~ `abstract-float`
    _ = i == u;
//           ^ error: cannot apply `==` to `i32` and `u32`
// = `u32`
// = both operands must have one scalar or vector type
// = convert the right operand with `i32(…)`
//      ~ `i32`
    _ = id.xy / v2;
//      ^^^^^ error: cannot apply `/` to `vec2<u32>` and `vec2<f32>`
// = `vec2<u32>`
// = arithmetic takes numbers or vectors of one size, with the same scalar type
// = convert the left operand with `vec2<f32>(…)`
//              ~~ `vec2<f32>`
    _ = v3 * i;
//           ^ error: cannot apply `*` to `vec3<f32>` and `i32`
// = `i32`
// = arithmetic takes numbers or vectors of one size, with the same scalar type
// = convert the right operand with `f32(…)`
//      ~~ `vec3<f32>`
    _ = v3 + v2;
//      ^^ error: cannot apply `+` to `vec3<f32>` and `vec2<f32>`
// = `vec3<f32>`
// = arithmetic takes numbers or vectors of one size, with the same scalar type
// = narrow the left operand with a swizzle such as `.xy`
//           ~~ `vec2<f32>`
    _ = v3 < 0.5;
//           ^^^ error: cannot apply `<` to `vec3<f32>` and `abstract-float`
// = `abstract-float`
// = both operands must have one numeric type, scalar or vector
// = make the right operand a vector with `vec3<f32>(…)`
//      ~~ `vec3<f32>`
    _ = flag * x;
//      ^^^^ error: cannot apply `*` to `bool` and `f32`
// = `bool`
// = arithmetic takes numbers or vectors of one size, with the same scalar type
// = convert the left operand with `f32(…)`
//             ~ `f32`
    _ = i && flag;
//      ^ error: expected `bool`, found `i32`
// = compare it, as in `i != 0`
}

// --- shifts
fn f(i: i32, x: f32, v: vec2u) {
    _ = i << i;
//           ^ error: cannot apply `<<` to two values of type `i32`
// = `i32`
// = an integer is shifted by a `u32`, and a vector of them by a `vecN<u32>` of its size
// = convert the right operand with `u32(…)`
//      ~ `i32`
    _ = v >> 2;
//           ^ error: cannot apply `>>` to `vec2<u32>` and `abstract-int`
// = `abstract-int`
// = an integer is shifted by a `u32`, and a vector of them by a `vecN<u32>` of its size
// = make the right operand a vector with `vec2<u32>(…)`
//      ~ `vec2<u32>`
    _ = x << 2;
//      ^ error: cannot apply `<<` to `f32` and `abstract-int`
// = `f32`
// = an integer is shifted by a `u32`, and a vector of them by a `vecN<u32>` of its size
// = convert the left operand with `i32(…)`
//           ~ `abstract-int`
}

// --- another operator was meant
fn f(x: f32, flag: bool, mask: vec2<bool>) {
    _ = x ^ 2.0;
//      ^^^^^^^ error: cannot apply `^` to `f32` and `abstract-float`
// = both operands must have one integer type, scalar or vector
// = for a power, call `pow`
//      ~ `f32`
//          ~~~ `abstract-float`
    _ = flag ^ flag;
//      ^^^^^^^^^^^ error: cannot apply `^` to two values of type `bool`
// = both operands must have one integer type, scalar or vector
// = `!=` is the exclusive or of `bool` values
//      ~~~~ `bool`
//             ~~~~ `bool`
    _ = mask && mask;
//      ^^^^ error: expected `bool`, found `vec2<bool>`
// = reduce it with `all(…)` or `any(…)`
//              ^^^^ error: expected `bool`, found `vec2<bool>`
// = reduce it with `all(…)` or `any(…)`
    _ = x & x;
//      ^^^^^ error: cannot apply `&` to two values of type `f32`
// = both operands must have one integer or `bool` type, scalar or vector
//      ~ `f32`
//          ~ `f32`
}

// --- matrices
fn f(m: mat4x4f, n: mat3x3f, v: vec3f) {
    _ = m * v;
//          ^ error: cannot apply `*` to `mat4x4<f32>` and `vec3<f32>`
// = `vec3<f32>`
// = `matCxR` has C columns and R rows; it multiplies a `vecC` on its right, a `vecR` on its left, a scalar, or a matrix with C rows, all of one floating-point type
// = widen the right operand, as in `vec4<f32>(…, 1)`
//      ~ `mat4x4<f32>`
    _ = m * n;
//      ^^^^^ error: cannot apply `*` to `mat4x4<f32>` and `mat3x3<f32>`
// = `matCxR` has C columns and R rows; it multiplies a `vecC` on its right, a `vecR` on its left, a scalar, or a matrix with C rows, all of one floating-point type
//      ~ `mat4x4<f32>`
//          ~ `mat3x3<f32>`
    _ = m + 1.0;
//      ^^^^^^^ error: cannot apply `+` to `mat4x4<f32>` and `abstract-float`
// = a matrix is added to or subtracted from one of its own type
//      ~ `mat4x4<f32>`
//          ~~~ `abstract-float`
    _ = m / 2.0;
//      ^^^^^^^ error: cannot apply `/` to `mat4x4<f32>` and `abstract-float`
// = matrices have only `+`, `-` and `*`
// = multiply the matrix by the reciprocal
//      ~ `mat4x4<f32>`
//          ~~~ `abstract-float`
    _ = m == m;
//      ^^^^^^ error: cannot apply `==` to two values of type `mat4x4<f32>`
// = matrices have only `+`, `-` and `*`
//      ~ `mat4x4<f32>`
//           ~ `mat4x4<f32>`
}

// --- what is not a number
struct S { a: f32 }
fn f(p: ptr<function, f32>, s: S) {
    _ = 1.0 + p;
//            ^ error: cannot apply `+` to `abstract-float` and `ptr<function, f32>`
// = `ptr<function, f32>`
// = arithmetic takes numbers or vectors of one size, with the same scalar type
// = read through the pointer with `*`
//      ~~~ `abstract-float`
    _ = s == s;
//      ^ error: cannot apply `==` to two values of type `S`
// = `S`
// = both operands must have one scalar or vector type
//           ~ `S`
    _ = -p;
//      ^^ error: `-` needs a signed number or vector, but was given `ptr<function, f32>`
// = read through the pointer with `*`
}

// --- prefix operators
fn f(u: u32, x: f32, flag: bool, m: mat2x2f) {
    _ = -u;
//      ^^ error: `-` needs a signed number or vector, but was given `u32`
// = convert it with `i32(…)`, or subtract it from `0u` to wrap around
    _ = -m;
//      ^^ error: `-` needs a signed number or vector, but was given `mat2x2<f32>`
// = multiply the matrix by `-1.0`
    _ = !u;
//      ^^ error: `!` needs a `bool` or a vector of them, but was given `u32`
// = `~` inverts bits, and `== 0` tests for zero
    _ = ~flag;
//      ^^^^^ error: `~` needs an integer or a vector of them, but was given `bool`
// = `!` negates a `bool`
    _ = ~x;
//      ^^ error: `~` needs an integer or a vector of them, but was given `f32`
}
