// --- two readers may alias
fn sum(a: ptr<function, f32>, b: ptr<function, f32>) -> f32 { return *a + *b; }
fn f() { var x: f32; _ = sum(&x, &x); }

// --- a writer and a reader
fn copy(a: ptr<function, f32>, b: ptr<function, f32>) { *a = *b; }
fn f() { var x: array<f32, 2>; let p = &x[1]; copy(&x[0], p); }
//                                                        ^ error: two pointer arguments reach the same variable, and the function writes through one
// = pass a copy for one of them
//                                                 ~~~~~ this is the other one

// --- a pointer and a name
var<private> x: f32;
fn read() -> f32 { return x; }
fn write(p: ptr<private, f32>) { *p = read(); }
// ~~~~~ declared here
fn f() { write(&x); }
//             ^^ error: `write` reaches `x` both through this pointer and by name, and writes to it
// = use only the pointer, or only the name
