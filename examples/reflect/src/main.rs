//! Embeds a shader, and prints its entry points, bindings and struct layouts. It needs no GPU.
//!
//! Try a typo in `sparks.wgsl`, or add a member to `Spark`: either is then an error from `cargo
//! build`.

use shader_macro::{FixedSize, Layout, to_bytes, wgsl};

wgsl! { mod sparks = "sparks.wgsl"; }

fn main() {
    println!("sparks.wgsl is {} words of SPIR-V", sparks::SPIRV.len());

    println!("\nentry points");
    for entry_point in sparks::ENTRY_POINTS {
        let size = entry_point.workgroup_size.map(|size| format!(", workgroups of {size:?}"));
        println!("  {}: {:?}{}", entry_point.name, entry_point.stage, size.unwrap_or_default());
    }

    println!("\nbindings");
    for (index, binding) in sparks::BINDINGS.iter().enumerate() {
        let users =
            sparks::ENTRY_POINTS.iter().filter(|entry_point| entry_point.bindings.contains(&index));
        let users: Vec<&str> = users.map(|entry_point| entry_point.name).collect();
        let (group, slot, name) = (binding.group, binding.binding, binding.name);
        println!(
            "  @group({group}) @binding({slot}) {name}: {:?}, used by {}",
            binding.resource,
            users.join(" and ")
        );
    }

    print_layout(sparks::Frame::LAYOUT);
    print_layout(sparks::Spark::LAYOUT);

    let spark =
        sparks::Spark { origin: [0.0; 3], age: sparks::LIFETIME - 1, velocity: [0.0, 1.0, 0.0] };
    println!(
        "\na Spark is {} bytes in Rust and {} in a buffer",
        size_of_val(&spark),
        to_bytes(&spark).len()
    );
}

fn print_layout(layout: Layout) {
    println!("\nstruct {layout}: {} bytes, aligned to {}", layout.size(), layout.align());
    for member in layout.members() {
        let end = member.offset + member.layout.size();
        println!("  {:>2}..{end:<2} {}: {}", member.offset, member.name, member.layout);
    }
}
