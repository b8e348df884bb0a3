//! Random types are copied from a uniform to a storage buffer. The test lays them out by itself
//! (§alignment-and-size), and expects each scalar to arrive and all padding to stay.

use super::variants;
use gpu_tests::{Program, Route};
use test_support::Random;

const UNTOUCHED: u16 = 0x5555;

/// Sizes and offsets count 16-bit units.
struct Shape {
    name: String,
    size: usize,
    align: usize,
    /// The units that belong to a scalar.
    used: Vec<usize>,
}

fn vector(scalar: &str, components: usize) -> Shape {
    let unit = if scalar == "f16" { 1 } else { 2 };
    let name = if components == 1 { scalar.into() } else { format!("vec{components}<{scalar}>") };
    let size = unit * components;
    Shape { name, size, align: unit * components.next_power_of_two(), used: (0..size).collect() }
}

fn repeated(name: String, element: &Shape, count: usize) -> Shape {
    let stride = element.size.next_multiple_of(element.align);
    let used = (0..count).flat_map(|i| element.used.iter().map(move |unit| i * stride + unit));
    Shape { name, size: stride * count, align: element.align, used: used.collect() }
}

fn structure(random: &mut Random, depth: usize, declarations: &mut String) -> Shape {
    let (mut members, mut used, mut end, mut align) = (String::new(), Vec::new(), 0usize, 1);
    for index in 0..1 + random.below(3) {
        let member = shape(random, depth, declarations);
        let member_align = member.align << random.pick(&[0, 0, 0, 1]);
        let size = member.size + random.pick(&[0, 0, 0, 3]);
        let offset = end.next_multiple_of(member_align);
        members +=
            &format!("@align({}) @size({}) m{index}: {},", member_align * 2, size * 2, member.name);
        used.extend(member.used.iter().map(|unit| offset + unit));
        (end, align) = (offset + size, align.max(member_align));
    }
    let name = format!("S{}", declarations.len());
    *declarations += &format!("struct {name} {{ {members} }}\n");
    Shape { name, size: end.next_multiple_of(align), align, used }
}

fn shape(random: &mut Random, depth: usize, declarations: &mut String) -> Shape {
    match random.below(if depth == 0 { 3 } else { 7 }) {
        0 | 1 => vector(["f16", "f32", "i32", "u32"][random.below(4)], 1 + random.below(4)),
        2 => {
            let (scalar, columns, rows) =
                (*random.pick(&["f16", "f32"]), 2 + random.below(3), 2 + random.below(3));
            repeated(format!("mat{columns}x{rows}<{scalar}>"), &vector(scalar, rows), columns)
        }
        3 | 4 => {
            let (element, count) =
                (shape(random, depth - 1, declarations), *random.pick(&[1, 2, 5]));
            repeated(format!("array<{}, {count}>", element.name), &element, count)
        }
        _ => structure(random, depth - 1, declarations),
    }
}

#[test]
fn a_copy_moves_each_scalar_and_no_padding() {
    const COPIES: [&str; 3] = [
        "stored = source;",
        "staged = source; stored = staged;",
        "*bufferView<T>(&bytes, 0) = source; stored = *bufferView<T>(&bytes, 0);",
    ];
    for seed in 0..45 {
        let mut declarations = String::new();
        let ty = structure(&mut Random::new(seed), 2, &mut declarations);
        let units = ty.size.next_multiple_of(8);
        let source = format!(
            "enable f16; {declarations} alias T = {};
            @group(0) @binding(0) var<storage, read_write> stored: T;
            @group(0) @binding(1) var<uniform> source: T;
            var<workgroup> staged: T;
            var<workgroup> bytes: buffer<{}>;
            @compute @workgroup_size(1) fn main() {{ {} }}",
            ty.name,
            units * 2,
            COPIES[seed as usize % COPIES.len()],
        );
        // Each is a normal number as an `f16`, and as either half of an `f32`.
        let input: Vec<u16> = (0..units as u16).map(|unit| 0x3000 + unit).collect();
        let mut expected = vec![UNTOUCHED; units];
        let program = Program::new(&source).storage(0, 0, &expected).uniform(0, 1, &input);
        for &unit in &ty.used {
            expected[unit] = input[unit];
        }
        for variant in variants(&program) {
            let buffers = variant.dispatch(Route::Substituted, "main", [1; 3]).expect(&source);
            assert_eq!(buffers.get::<u16>(0, 0), expected, "{source}");
        }
    }
}
