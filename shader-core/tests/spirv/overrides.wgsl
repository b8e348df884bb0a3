// case: each override has its id and its default, or 1 if it has none
// 1 x SpecId 7
// 4 x SpecId
// 1 x OpSpecConstant %float 2.5
// 1 x OpSpecConstant %int 1
// 1 x OpSpecConstant %half 0x1p+0
// 1 x OpSpecConstantFalse
enable f16;
@id(7) override scale = 2.5;
override count: i32;
override small: f16;
override flag = false;
@fragment fn main() { _ = scale; _ = count; _ = small; _ = flag; }

// case: a default that depends on another override has a constant that says if it was set
// 3 x SpecId
// 1 x OpSpecConstantFalse
override base = 1.0;
override derived = sin(base);
@fragment fn main() { _ = derived; }

// case: entry points with the same specialised size share a module
// 1 x BuiltIn WorkgroupSize
override width = 8u;
@compute @workgroup_size(width * 2) fn first() {}
@compute @workgroup_size(width * 2) fn second() {}

// case: a specialised size would apply to the other entry point too
// error: cannot share a SPIR-V module
override width = 8u;
@compute @workgroup_size(width) fn sized() {}
@compute @workgroup_size(4) fn fixed() {}

// case: a size cannot go through floats
// error: need a value
override scale = 2.0;
@compute @workgroup_size(u32(scale)) fn main() {}

// case: nor through the bits of one
// error: need a value
override scale = 2.0;
var<workgroup> tile: array<u32, bitcast<u32>(scale)>;
@compute @workgroup_size(1) fn main() { tile[0] = 1; }

// case: even a constant index is clamped to a specialised count
// 1 x UMin
override count = 0u;
var<workgroup> tile: array<u32, count>;
@compute @workgroup_size(1) fn main() { tile[3] = tile[0]; }
