//! Random structs: written from Rust, read and changed number by number in a shader, and read back. See build.rs.

/// Runs a shader on `$value`, whose numbers are 1 to `$count`, and checks that it saw them in that order.
macro_rules! run {
    ($rig:expr, $shader:ident, $value:expr, $count:expr) => {
        let seen = shader_macro::wgpu::Storage::zeroed(&$rig.device, $count);
        let group = gpu::$shader::Group0 { value: $value, seen: &seen }.create(&$rig.device);
        let main = gpu::$shader::main::pipeline(&$rig.device).unwrap();
        assert_eq!(main.route(), $rig.route);
        $rig.compute(|pass| main.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
        assert_eq!($rig.read(&seen), Vec::from_iter((1_u16..=$count).map(f32::from)));
    };
}

macro_rules! check {
    ($count:expr, $value:expr, $changed:expr) => {
        #[test]
        fn every_number_makes_the_round_trip() {
            use shader_macro::wgpu::{Route, Storage, Uniform};
            let original = $value;
            bindings_tests::on_both_routes(|rig| {
                let value = Storage::new(&rig.device, &original);
                run!(rig, stored, &value, $count);
                assert_eq!(rig.read(&value), $changed);

                // wgpu's own compiler keeps the stricter layout rules for uniforms.
                if rig.route != Route::Passthrough && gpu::fixed::main::INFO.wgsl_obstacle.is_some()
                {
                    let error = gpu::fixed::main::pipeline(&rig.device).unwrap_err();
                    return crate::assert_says(error, "wgpu cannot read its WGSL");
                }
                run!(rig, fixed, &Uniform::new(&rig.device, &original), $count);
            });
        }
    };
}

macro_rules! check_tail {
    ($count:expr, $value:expr, $changed:expr) => {
        #[test]
        fn a_header_and_its_array_make_the_round_trip() {
            use shader_macro::{HostShareable, wgpu::Storage};
            let (original, changed) = ($value, $changed);
            bindings_tests::on_both_routes(|rig| {
                let value = Storage::new(&rig.device, &original);
                run!(rig, stored, &value, $count);
                assert_eq!(rig.read(&value), changed);
                assert_eq!(rig.read(&value.tail()), changed.tail());
            });
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/layouts.rs"));
