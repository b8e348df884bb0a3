//! `shader_macro::spirv` on its own.

use shader_macro::spirv::{Error, Module, Robustness, Workgroup};
use test_support::Random;

shader_macro::wgsl! { mod two {
    struct Cell { a: vec3f, b: mat3x3f, c: bool }
    @id(4) override count = 3;
    @id(5) override wide = false;
    var<workgroup> cells: array<Cell, count>;
    var<workgroup> flag: atomic<u32>;
    @group(1) @binding(8) var<storage, read_write> result: f32;
    @compute @workgroup_size(select(2, 16, wide), 3) fn main() { result = cells[atomicLoad(&flag)].a.x; }
    @fragment fn other() {}
} }

#[test]
fn patched_words_stay_valid_and_give_the_new_workgroup() {
    let mut module = Module::new(two::main::SPIRV).unwrap();
    assert_eq!(module.workgroup(), Ok(Workgroup { size: [2, 3, 1], memory: 3 * 80 + 16 }));
    assert_eq!([4, 5, 6].map(|id| module.specialize(id, 10)), [true, true, false]);
    assert_eq!(module.workgroup(), Ok(Workgroup { size: [16, 3, 1], memory: 10 * 80 + 16 }));
    module.rebind(|group, binding| 100 * group + binding);
    test_support::spirv::assert_valid(module.words());
    assert!(test_support::spirv::disassemble(module.words()).contains("Binding 108"));
    assert_eq!(
        Module::new(two::other::SPIRV).unwrap().workgroup(),
        Err(Error::NotOneComputeEntryPoint)
    );
}

#[test]
fn damaged_words_give_errors_and_never_panic() {
    assert_eq!(Module::new(&two::main::SPIRV[1..]), Err(Error::Malformed));
    let mut random = Random::new(1);
    let mut refused = 0;
    for _ in 0..5000 {
        let mut words = two::main::SPIRV.to_vec();
        for _ in 0..3 {
            let position = random.below(words.len());
            words[position] =
                [0, 1, u32::MAX, words[position] ^ (1 << random.below(20))][random.below(4)];
        }
        let workgroup = Module::new(&words).and_then(|mut module| {
            module.specialize(4, u64::MAX >> 33);
            module.rebind(|_, _| 0);
            module.rely_on(Robustness { buffers: true, images: true });
            module.workgroup()
        });
        refused += usize::from(workgroup.is_err());
    }
    assert!((500..5000).contains(&refused), "{refused}");
}
