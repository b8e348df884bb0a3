//! Every second change is one of whole tokens; the others are libFuzzer's own.

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    if let (0, Ok(text)) = (seed % 2, str::from_utf8(&data[..size])) {
        let mutant = properties::mutant(&mut test_support::Random::new(seed.into()), text);
        if mutant.len() <= max_size {
            data[..mutant.len()].copy_from_slice(mutant.as_bytes());
            return mutant.len();
        }
    }
    libfuzzer_sys::fuzzer_mutate(data, size, max_size)
});
