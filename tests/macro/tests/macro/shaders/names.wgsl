// Each of these names is a Rust keyword, is in its prelude, or is one that the macro generates.
struct Option { in: f32, box: vec3f, gen: u32, _pad4: vec3f }
struct OptionPadded { dyn: u32 }
struct Vec { items: array<Option> }
struct Overrides { a: u32 }
struct Default { a: u32 }
struct Result { a: u32 }
struct usize { a: u32 }
struct Größe { 幅: f32, é: f32, é: f32 }

const SPIRV = 1;
const WGSL = 2;
const None = 3;
const Some = 4;
const Ok = 5;
const f = 6;
const other = 7;
const value = 8;
const tail = 9;
const device = 10;
const in = Overrides(11);
const π = 3.0;

override box: f32 = 1;

@group(0) @binding(0) var<storage, read_write> dyn: Vec;

@compute @workgroup_size(1) fn gen() { dyn.items[0].in = box; }
@compute @workgroup_size(2) fn core() {}
@compute @workgroup_size(3) fn str() {}
