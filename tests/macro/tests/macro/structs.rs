//! Generated structs, and their bytes.

use crate::floats;
use shader_macro::bytemuck::{self, Pod};
use shader_macro::{
    Array3, FixedSize, HostShareable, SizeError, f16, from_bytes, to_bytes, wgsl, write_bytes,
};
use test_support::Random;

wgsl! {
    #[derive(Key = Hash, Key = Eq, std::cmp::PartialOrd, Clone)]
    #[format(Inst.tint = Unorm8x4, Inst.kind = Uint8, Inst.uv = Float16x2)]
    pub mod types {
        enable f16;
        struct Spark { origin: vec3f, age: u32, basis: mat3x3f }
        struct Tight { a: vec3f, b: f32, c: mat2x2f, d: array<vec2f, 2> }
        struct Fog { @align(16) density: f32, @size(8) falloff: f32 }
        struct Frame { index: f32, fog: Fog, exposure: f32 }
        struct Grid { flat: array<array<f32, 3>, 2>, wide: array<vec3f, 2>, fogs: array<Fog, 2>, long: array<f32, 40> }
        struct Halves { a: f16, b: vec3h, c: mat2x3h, n: atomic<i32> }
        struct List { scale: vec2f, items: array<vec3f> }
        struct Rows { rows: array<array<f32, 3>> }
        struct Key { id: u32 }
        struct Glyph { @location(0) anchor: vec3f, @builtin(instance_index) copy: u32, @location(2) atlas: vec2u }
        struct Inst { @location(3) kind: u32, @location(4) tint: vec4f, @location(5) uv: vec2f }
        struct Boid { @location(6) at: vec3f, @location(7) heading: vec3f }
        @group(0) @binding(0) var<storage> boids: array<Boid>;
        @vertex fn main(glyph: Glyph, inst: Inst, boid: Boid) -> @builtin(position) vec4f { return inst.tint; }
    }
}
use types::*;

/// Whether a type is `Pod`: an inherent constant hides a trait's, where its bound holds.
macro_rules! is_pod {
    ($ty:ty) => {{
        struct Probe<T>(T);
        #[allow(dead_code)]
        trait Fallback {
            const IS_POD: bool = false;
        }
        impl<T> Fallback for Probe<T> {}
        #[allow(dead_code)]
        impl<T: Pod> Probe<T> {
            const IS_POD: bool = true;
        }
        <Probe<$ty>>::IS_POD
    }};
}

#[test]
fn a_scalar_fills_the_gap_after_a_vec3_and_columns_are_padded() {
    let spark = Spark {
        origin: [1.0, 2.0, 3.0],
        age: 4_f32.to_bits(),
        basis: [[5.0; 3], [6.0; 3], [7.0; 3]],
    };
    let expected = [1, 2, 3, 4, 5, 5, 5, 0, 6, 6, 6, 0, 7, 7, 7, 0].map(|number| number as f32);
    assert_eq!(floats(&to_bytes(&spark)), expected);
    assert_eq!(from_bytes::<Spark>(&to_bytes(&spark)), Ok(spark));
}

#[test]
fn align_and_size_reach_the_outer_struct() {
    let frame = Frame { index: 1.0, fog: Fog { density: 2.0, falloff: 3.0 }, exposure: 4.0 };
    assert_eq!(
        floats(&to_bytes(&frame)),
        [1.0, 0.0, 0.0, 0.0, 2.0, 3.0, 0.0, 0.0, 4.0, 0.0, 0.0, 0.0]
    );
}

#[test]
fn an_array_of_three_is_not_a_vec3() {
    let grid =
        Grid { flat: [[1.0; 3], [2.0; 3]], wide: [[3.0; 3], [4.0; 3]], ..Default::default() };
    let expected = [1, 1, 1, 2, 2, 2, 0, 0, 3, 3, 3, 0, 4, 4, 4, 0].map(|number| number as f32);
    assert_eq!(floats(&to_bytes(&grid))[..16], expected);
    assert_eq!(floats(&to_bytes(&Rows { rows: vec![[1.0; 3]; 2] })), [1.0; 6]);
    assert_eq!(floats(&to_bytes(&[Array3([1.0_f32; 3]); 2])), [1.0; 6]);
    assert_eq!(to_bytes(&[[1.0_f32; 3]; 2]).len(), 32);
}

#[test]
fn f16_members_have_their_own_alignment() {
    let offsets: Vec<usize> = Halves::LAYOUT.members().iter().map(|member| member.offset).collect();
    assert_eq!((offsets, Halves::LAYOUT.size()), (vec![0, 8, 16, 32], 40));
    let bytes = to_bytes(&Halves { b: [f16::from_bits(0x3c00); 3], n: -1, ..Default::default() });
    assert_eq!(
        (&bytes[12..16], &bytes[32..]),
        (&[0, 0x3c, 0, 0][..], &[255, 255, 255, 255, 0, 0, 0, 0][..])
    );
}

#[test]
fn a_header_is_followed_by_its_elements() {
    let list = List { scale: [1.0, 2.0], items: vec![[3.0; 3], [4.0; 3]] };
    assert_eq!(
        floats(&to_bytes(&list)),
        [1, 2, 0, 0, 3, 3, 3, 0, 4, 4, 4, 0].map(|number| number as f32)
    );
    assert_eq!(from_bytes::<List>(&to_bytes(&list)), Ok(list));
    assert_eq!(from_bytes::<List>(&[0; 16]), Ok(List::default()));
    assert_eq!(List::CONTENT.size(), 32);
}

#[test]
fn bytes_of_the_wrong_length_are_refused() {
    assert_eq!(from_bytes::<Spark>(&[0; 52]), Err(SizeError::TooShort { needed: 64, found: 52 }));
    assert_eq!(from_bytes::<Spark>(&[0; 68]), Err(SizeError::LeftOver { extra: 4, found: 68 }));
    assert_eq!(from_bytes::<List>(&[0; 8]), Err(SizeError::TooShort { needed: 16, found: 8 }));
    assert_eq!(
        from_bytes::<[Spark]>(&[0; 116]),
        Err(SizeError::LeftOver { extra: 52, found: 116 })
    );
    assert_eq!(
        write_bytes(&Spark::default(), &mut [0; 63]),
        Err(SizeError::TooShort { needed: 64, found: 63 })
    );
}

#[test]
fn writing_in_place_zeroes_the_padding_and_nothing_after() {
    let mut bytes = [0xff; 20];
    assert_eq!(write_bytes(&Fog::default(), &mut bytes), Ok(16));
    assert_eq!((&bytes[..16], &bytes[16..]), (&[0; 16][..], &[0xff; 4][..]));
}

#[test]
fn only_a_struct_whose_memory_is_its_bytes_is_pod() {
    assert_eq!([is_pod!(Tight), is_pod!(Key), is_pod!(Glyph), is_pod!(SparkPadded)], [true; 4]);
    assert_eq!([is_pod!(Spark), is_pod!(Fog), is_pod!(Boid), is_pod!(Inst)], [false; 4]);
}

#[test]
fn a_vertex_input_is_packed_unless_a_buffer_holds_it() {
    let places = |layout: shader_macro::Layout| -> Vec<_> {
        layout.members().iter().map(|member| (member.location.unwrap(), member.offset)).collect()
    };
    let glyph = Glyph { anchor: [1.0; 3], atlas: [2, 3] };
    assert_eq!((places(Glyph::LAYOUT), size_of::<Glyph>()), (vec![(0, 0), (2, 12)], 20));
    assert_eq!(to_bytes(&[glyph; 2]), bytemuck::cast_slice::<_, u8>(&[glyph; 2]));
    assert_eq!((places(Boid::LAYOUT), Boid::LAYOUT.stride()), (vec![(6, 0), (7, 16)], 32));
    let inst = Inst { kind: 9, tint: [1, 2, 3, 4], uv: [f16::from_bits(5), f16::from_bits(6)] };
    assert_eq!(to_bytes(&inst), [9, 0, 0, 0, 1, 2, 3, 4, 5, 0, 6, 0]);
}

/// Long arrays are copied in batches, and of two nested arrays the longer in the inner loop.
#[test]
fn arrays_of_any_length_have_the_bytes_of_their_elements() {
    wgsl! { mod nested {
        enable f16;
        struct Mixed { a: f16, b: u32, c: vec3h, d: mat2x3f }
        struct Many { first: f16, all: array<Mixed, 300> }
    } }
    fn check<T: FixedSize>(random: &mut Random, count: usize) {
        let stride = T::LAYOUT.stride();
        let noise: Vec<u8> = (0..count * stride).map(|_| random.below(256) as u8).collect();
        let alone = |bytes| to_bytes(&from_bytes::<T>(bytes).unwrap());
        let expected: Vec<u8> = noise.chunks(stride).flat_map(alone).collect();
        assert!(to_bytes(&from_bytes::<[T]>(&noise).unwrap()) == expected, "{count}");
    }
    let mut random = Random::new(6);
    for count in [0, 1, 2, 3, 127, 128, 129, 1000] {
        check::<nested::Mixed>(&mut random, count);
        check::<Grid>(&mut random, count);
    }
    check::<nested::Many>(&mut random, 3);
    let mixed =
        nested::Mixed { b: 0x0101_0101, c: [f16::from_bits(0x0202); 3], ..Default::default() };
    let bytes = to_bytes(&nested::Many { first: f16::from_bits(0), all: [mixed; 300] });
    assert_eq!(bytes[16 + 299 * 48..][..16], [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 0, 0]);
}

#[test]
fn a_twin_prints_as_its_struct() {
    let twin = FogPadded::from(Fog { density: 1.0, falloff: 2.0 });
    assert_eq!(format!("{twin:?}"), "FogPadded(Fog { density: 1.0, falloff: 2.0 })");
}

#[test]
fn extra_derives_apply() {
    assert!(std::collections::HashSet::from([Key { id: 1 }]).contains(&Key { id: 1 }));
    assert!(Fog { density: 1.0, falloff: 0.0 } > Fog::default());
}

/// A twin is laid out by rustc and its struct by our tables, so each checks the other.
#[test]
fn random_bytes_survive_a_round_trip_and_twins_agree() {
    fn check<T: FixedSize + From<P>, P: Pod + From<T>>(random: &mut Random, numbers: usize) {
        let noise: Vec<u8> =
            (0..3 * T::LAYOUT.stride()).map(|_| 1 + random.below(255) as u8).collect();
        let values = from_bytes::<[T]>(&noise).unwrap();
        let bytes = to_bytes(&values);
        assert!(bytes.iter().zip(&noise).all(|(byte, noise)| byte == noise || *byte == 0));
        assert_eq!(bytes.iter().filter(|byte| **byte != 0).count(), 3 * numbers);
        let twins: Vec<P> = values.into_iter().map(P::from).collect();
        assert_eq!(bytemuck::cast_slice::<_, u8>(&twins), bytes);
        assert_eq!(to_bytes(&twins.into_iter().map(T::from).collect::<Vec<T>>()), bytes);
    }
    let mut random = Random::new(5);
    for _ in 0..20 {
        check::<Spark, SparkPadded>(&mut random, 52);
        check::<Frame, FramePadded>(&mut random, 16);
        check::<Grid, GridPadded>(&mut random, 224);
        check::<Halves, HalvesPadded>(&mut random, 24);
        check::<Inst, InstPadded>(&mut random, 9);
        check::<Tight, Tight>(&mut random, 48);
    }
    let twin = GridPadded::from(Grid { wide: [[1.0; 3], [2.0; 3]], ..Default::default() });
    assert_eq!(twin.wide, [[1.0, 1.0, 1.0, 0.0], [2.0, 2.0, 2.0, 0.0]]);
}
