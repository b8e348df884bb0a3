struct Item {
    base: vec3u,
    power: vec3u,
}

@id(0) override exponent: u32;
@id(1) override threads: u32 = 64;

@group(0) @binding(3) var<storage, read_write> items: array<Item>;

@compute @workgroup_size(threads)
fn raise(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&items) {
        return;
    }
    var power = vec3(1u);
    for (var step = 0u; step < exponent; step++) {
        power *= items[id.x].base;
    }
    items[id.x].power = power;
}
