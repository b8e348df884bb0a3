//! A prefix sum of a million numbers: two entry points that share a group, with workgroup memory sized by an override.

use shader_macro::wgpu::Storage;

shader_macro::wgsl! { mod scan = "scan.wgsl"; }

fn main() -> wgpu_examples::Result {
    let (device, queue) = wgpu_examples::open_device(scan::requirements())?;
    let overrides = scan::Overrides { block: Some(128) };
    let scan_blocks = scan::scan_blocks::pipeline(&device, overrides)?;
    let add_totals = scan::add_totals::pipeline(&device, overrides)?;
    let block = scan_blocks.workgroup_size()[0] as usize;

    let input: Vec<u32> = (0..1_000_003).map(|index| index % 7).collect();
    let output = Storage::new(&device, &input[..]);

    // Each level scans the block totals of the one before, until one block holds them all.
    let mut levels = Vec::new();
    let mut values = output.clone();
    while values.len() > 1 {
        let totals = Storage::zeroed(&device, values.len().div_ceil(block));
        let group = scan::Group0 { values: &values, totals: &totals }.create(&device);
        levels.push((group, [values.len() as u32, 1, 1]));
        values = totals;
    }

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    for (group, threads) in &levels {
        scan_blocks.bind(&mut pass, group).dispatch_threads(*threads);
    }
    for (group, threads) in levels.iter().rev() {
        add_totals.bind(&mut pass, group).dispatch_threads(*threads);
    }
    drop(pass);
    queue.submit([encoder.finish()]);

    let sums = pollster::block_on(output.read_async(&device, &queue))?;
    let mut expected = 0;
    for (value, sum) in input.iter().zip(&sums) {
        expected += value;
        assert_eq!(*sum, expected);
    }
    println!("summed {} numbers in {} levels: the total is {expected}", sums.len(), levels.len());
    Ok(())
}
