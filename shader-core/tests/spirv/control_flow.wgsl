// case: loops that must end have no bound
// 10 x OpLoopMerge
// 0 x OpAny
// 0 x Max
var<private> n: u32;
@compute @workgroup_size(1) fn main() {
    for (var i = 0u; i < n; i++) { n++; }
    for (var i = 0u; n > i; i++) {}
    for (var i = i32(n); i > -5; i -= 1) {}
    for (var i = n; i <= 100; i = i + 7) {}
    for (var i = n; i > 0; i >>= 1) {}
    for (var i = n; i >= 1; i /= 2) {}
    for (var i = 0u; i <= n % 10; i += 2) {}
    { var i = n; while i > 0 { n += i; i /= 2; } }
    { var i = 0u; loop { if i >= n { break; } i++; } }
    { var i = 0u; loop { if n <= i { break; } continue; continuing { i = i + 1; } } }
}

// case: a loop whose first value fails its test is left out
// 0 x OpLoopMerge
var<private> total: u32;
@compute @workgroup_size(1) fn main() {
    for (var i = 0xfffffffeu; i <= 0xfffffffd; i += 2) { total++; }
    for (var i = 0; 0 > i; i--) { total++; }
}

// case: a loop that is endless once its counter wraps ends there
// 5 x OpLoopMerge
// 5 x OpBranchConditional
// 13 x OpISub
// off: bound_loops
// 3 x OpISub
@group(0) @binding(0) var<storage> list: array<u32>;
@compute @workgroup_size(1) fn main() {
    let n = list[0];
    var unwritten = vec2(n);
    for (var i = 0u; i <= n; i++) {}
    for (var i = 0u; i < min(list[1], unwritten.y); i += 2) {}
    for (var i = n; i < arrayLength(&list); i += 256) { switch i { default { break; } } }
    for (var i = 9u; i >= n; i--) {}
    for (var i = 0; i32(n) <= i; i -= 4) { continue; }
}

// case: any other loop counts its rounds
// 24 x OpLoopMerge
// 24 x OpAny
// off: bound_loops
// 0 x OpAny
var<private> n: u32;
fn reset(p: ptr<function, u32>) { *p = 0; }
fn limit() -> u32 { return n; }
fn cut() { discard; }
fn through(p: ptr<function, vec2u>) { for (var i = 0u; i <= p.x; i++) {} }
@fragment fn main() {
    let fixed = n;
    var changing = vec2(n);
    for (var i = 0u; i <= n; i++) {}
    for (var i = 0u; i <= limit(); i++) {}
    for (var i = 0u; i <= changing.x; i++) { through(&changing); }
    for (var i = 0u; i < fixed; i += 3) {}
    for (var i = 0u; i < fixed; i -= 2) {}
    for (var i = 0u; i <= fixed; i++) { if n > 0 { break; } }
    for (var i = 0u; i <= fixed; i++) { if n > 0 { return; } }
    for (var i = 0u; i <= fixed; i++) { if n > 0 { discard; } }
    for (var i = 0u; i <= fixed; i++) { cut(); }
    for (var i = n; i < 9; i += 0) {}
    for (var i = n; i < 9; i++) { i = 0; }
    for (var i = n; i < 9; i++) { reset(&i); }
    for (var i = n; i > 0; i /= 1) {}
    for (var i = i32(n); i > -2; i >>= 1) {}
    for (var i = 0u; i < i + 1; i += 2) {}
    for (var i = n; i >= 0; i--) {}
    { var i = 0u; while i < fixed { if n > 0 { continue; } i++; } }
    { var i = 0u; while i < fixed { if n > 0 { i++; } } }
    { var i = 0u; loop { if i > fixed { break; } i++; } }
    { var i = 0u; loop { if i < fixed { break; } i++; } }
    { var i = 0u; loop { if i >= fixed { n++; } i++; if n > 9 { break; } } }
    while n > 0 {}
    loop { continuing { break if n > 0; } }
}

// case: a loop that only an inner loop's bound can make repeat ends there
// 1 x OpBranchConditional %true
var<private> n: u32;
@compute @workgroup_size(1) fn main() { loop { loop { if n > 0 { return; } } } }

// case: a loop that is always entered tests last, which saves a block
// 5 x OpLabel
@compute @workgroup_size(1) fn main() { for (var i = 0; i < 4; i++) {} }

// case: a loop keeps its merge and continue blocks when nothing reaches them
// 1 x OpLoopMerge
// 1 x OpUnreachable
// 0 x OpIAdd
var<private> n: u32;
@compute @workgroup_size(1) fn main() { loop { return; let late = n + 1; continuing { n = late; } } }

// case: an operand that calls, indexes or reads shared memory is behind a branch
// 3 x OpPhi
// 1 x OpLogicalAnd
@group(0) @binding(0) var<storage> stored: u32;
var<private> a: array<u32, 2>;
var<private> n: u32;
fn test() -> bool { return true; }
@compute @workgroup_size(1) fn main() {
    _ = n > 0 && test();
    _ = n < 2 && a[n] > 0;
    _ = n > 0 || stored > 0;
    _ = n > 0 && n + 1 < 9;
}

// case: a discard that no derivative follows ends the fragment at once
// 1 x OpKill
// 0 x Private
@fragment fn main(@location(0) x: f32) -> @location(0) f32 {
    let slope = dpdx(x);
    if slope < 0.0 { discard; }
    return slope;
}

// case: a discard before a derivative guards the writes after it
// 1 x OpKill
// 3 x OpSelectionMerge
@group(0) @binding(0) var<storage, read_write> stored: f32;
@fragment fn main(@location(0) x: f32) {
    stored = 1.0;
    if x < 0.0 { discard; }
    stored = dpdx(x);
}

// case: in a loop, a derivative and a write follow the discard that comes after them
// 1 x OpKill
// 3 x OpSelectionMerge
@group(0) @binding(0) var<storage, read_write> stored: f32;
@fragment fn main(@location(0) x: f32) {
    for (var i = 0; i < 2; i++) { stored = dpdx(x); if x < 0.0 { discard; } }
}

// case: a continuing block discards through a call
// 1 x OpKill
// 1 x OpFunctionCall
@fragment fn main(@location(0) x: f32) { loop { continuing { discard; break if x > 0.0; } } }

// case: a function shared with a demoting entry point leaves the other one a flag to test
// 2 x OpKill
fn cut(x: f32) { if x < 0.0 { discard; } }
@fragment fn plain(@location(0) x: f32) { cut(x); }
@fragment fn sloped(@location(0) x: f32) -> @location(0) f32 { cut(x); return dpdx(x); }

// case: a module needs an entry point
// error: no entry point
fn helper() {}
