//! Random structs: written from Rust, read and changed number by number in a shader, and read back. See build.rs.

macro_rules! check {
    ($count:expr, $value:expr, $changed:expr) => {
        #[test]
        fn every_number_makes_the_round_trip() {
            use shader_macro::wgpu::{Route, Storage, Uniform};
            let positions: Vec<f32> = (1..=$count).map(|position: u16| position.into()).collect();
            let original = $value;
            bindings_tests::on_both_routes(|rig| {
                let device = &rig.device;
                let (value, seen) =
                    (Storage::new(device, &original), Storage::zeroed(device, $count));
                let group = gpu::stored::Group0 { value: &value, seen: &seen }.create(device);
                let main = gpu::stored::main::pipeline(device).unwrap();
                assert_eq!(main.route(), rig.route);
                rig.compute(|pass| main.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
                assert_eq!(rig.read(&seen), positions);
                assert_eq!(rig.read(&value), $changed);

                // wgpu's own compiler keeps the stricter layout rules for uniforms.
                if rig.route != Route::Passthrough && gpu::fixed::main::INFO.wgsl_obstacle.is_some()
                {
                    let error = gpu::fixed::main::pipeline(device).unwrap_err();
                    return crate::assert_says(error, "wgpu cannot read its WGSL");
                }
                let (value, seen) =
                    (Uniform::new(device, &original), Storage::zeroed(device, $count));
                let group = gpu::fixed::Group0 { value: &value, seen: &seen }.create(device);
                let main = gpu::fixed::main::pipeline(device).unwrap();
                rig.compute(|pass| main.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
                assert_eq!(rig.read(&seen), positions);
            });
        }
    };
}

macro_rules! check_tail {
    ($count:expr, $value:expr, $changed:expr) => {
        #[test]
        fn a_header_and_its_array_make_the_round_trip() {
            use shader_macro::{HostShareable, wgpu::Storage};
            let positions: Vec<f32> = (1..=$count).map(|position: u16| position.into()).collect();
            let (original, changed) = ($value, $changed);
            bindings_tests::on_both_routes(|rig| {
                let device = &rig.device;
                let (value, seen) =
                    (Storage::new(device, &original), Storage::zeroed(device, $count));
                let group = gpu::stored::Group0 { value: &value, seen: &seen }.create(device);
                let main = gpu::stored::main::pipeline(device).unwrap();
                assert_eq!(main.route(), rig.route);
                rig.compute(|pass| main.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
                assert_eq!(rig.read(&seen), positions);
                assert_eq!(rig.read(&value), changed);
                assert_eq!(rig.read(&value.tail()), changed.tail());
            });
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/layouts.rs"));
