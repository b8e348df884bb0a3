// --- scalars
fn f(v: vec2i, p: ptr<function, i32>) {
    _ = f32(v);
//          ^ error: `f32` needs a scalar, but was given `vec2<i32>`
// = `vec2<f32>(…)` converts each component
    _ = f32(p);
//          ^ error: `f32` needs a scalar, but was given `ptr<function, i32>`
// = read through the pointer with `*`
    _ = f32(1, 2);
//      ^^^^^^^^^ error: `f32` takes 1 argument, but was given 2
}

// --- vectors
fn f(i: i32, x: f32, v2: vec2f, v4: vec4f, m: mat2x2f) {
    _ = vec3f(v4);
//      ^^^^^^^^^ error: `vec3<f32>` needs 3 components, but was given 4
// = select them with `.xyz`
    _ = vec4f(v2, 1.0);
//      ^^^^^^^^^^^^^^ error: `vec4<f32>` needs 4 components, but was given 3
    _ = vec2f(i, i);
//            ^ error: `vec2<f32>` needs components of type `f32`, but was given `i32`
// = convert it with `f32(…)`
    _ = vec3f(i);
//            ^ error: `vec3<f32>` needs components of type `f32`, but was given `i32`
// = convert it with `f32(…)`
    _ = vec2u(1, 2.0);
//               ^^^ error: `vec2<u32>` needs components of type `u32`, but was given `abstract-float`
// = convert it with `u32(…)`
    _ = vec2(x, i);
//              ^ error: `vec2` needs components of one type, so far `f32`, but was given `i32`
// = convert it with `f32(…)`
    _ = vec4f(m);
//            ^ error: `vec4<f32>` needs scalars or vectors, but was given `mat2x2<f32>`
}

// --- matrices
fn f(i: i32, v2: vec2f, v3: vec3f, m: mat4x4f) {
    _ = mat3x3f(m);
//              ^ error: `mat3x3<f32>` needs 3 columns of type `vec3` or 9 scalars, but was given `mat4x4<f32>`
// = pass the columns one by one: `m[0].xyz, m[1].xyz, …`
    _ = mat3x3f(1.0);
//      ^^^^^^^^^^^^ error: `mat3x3<f32>` needs 9 scalars, but was given 1
// = there is no diagonal form: write out each column
    _ = mat3x3f(v3, v3);
//      ^^^^^^^^^^^^^^^ error: `mat3x3<f32>` needs 3 columns, but was given 2
    _ = mat2x2f(v2, 0.0, 1.0);
//                  ^^^ error: `mat2x2<f32>` needs 2 columns of type `vec2` or 4 scalars, but was given `abstract-float`
    _ = mat2x2(i, i, i, i);
//             ^ error: `mat2x2` needs floating-point components, but was given `i32`
// = convert it with `f32(…)`
    _ = mat2x2();
//      ^^^^^^^^ error: cannot infer the component type of `mat2x2()`
// = write `mat2x2f()` for a matrix of zeros
}
