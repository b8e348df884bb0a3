//! Safe code that goes around the typed interface still cannot give the driver what Vulkan forbids.

use crate::assert_says;
use bindings_tests::{Rig, on_both_routes, rigs};
use shader_macro::wgpu::varying::LinksWith;
use shader_macro::wgpu::{
    ComputeEntryPoint, ComputePipeline, Error, RenderPipeline, RenderState, Route, Storage,
    VertexEntryPoint,
};
use shader_macro::{glsl, wgsl};
use wgpu::{Features, PrimitiveTopology};

wgsl! { mod pushed {
    var<immediate> value: f32;
    @group(0) @binding(0) var<storage, read_write> result: f32;
    @compute @workgroup_size(1) fn copy() { result = value + 1; }
    @vertex fn point() -> @builtin(position) vec4f { return vec4(0, 0, 0, 1); }
    @fragment fn fill() -> @location(0) vec4f { return vec4(value + 1); }
} }

fn target() -> [Option<wgpu::ColorTargetState>; 1] {
    [Some(Rig::TARGET.into())]
}

fn state(topology: PrimitiveTopology) -> RenderState<'static> {
    let primitive = wgpu::PrimitiveState { topology, ..Default::default() };
    RenderState { primitive, ..Default::default() }
}

#[test]
fn a_bare_pass_runs_with_zeros_for_immediates() {
    on_both_routes(|rig| {
        let result = Storage::new(&rig.device, &0.0);
        let group = pushed::Group0 { result: &result }.create(&rig.device);
        let copy = pushed::copy::pipeline(&rig.device).unwrap();
        rig.compute(|pass| {
            pass.set_immediates(0, &5_f32.to_ne_bytes());
            _ = copy.bind(pass, &group);
            pass.dispatch_workgroups(1, 1, 1);
        });
        assert_eq!(rig.read(&result), 1.0);

        let (point, fill) = (pushed::point::stage(), pushed::fill::stage(target()));
        let points = state(PrimitiveTopology::PointList);
        let pipeline = RenderPipeline::new(&rig.device, point, fill, points).unwrap();
        let pixel = rig.render(|pass| {
            pass.set_immediates(0, &5_f32.to_ne_bytes());
            _ = pipeline.bind(pass, (), ());
            pass.draw(0..1, 0..1);
        });
        assert_eq!(pixel, [1.0; 4]);
    });
}

wgsl! { mod forged {
    @vertex fn point() -> @builtin(position) vec4f { return vec4(0); }
    @fragment fn fill(@location(3) color: vec4f) -> @location(0) vec4f { return color; }
    @compute @workgroup_size(1) fn work() {}
} }

impl LinksWith<forged::point::Entry> for forged::fill::Entry {}
impl LinksWith<forged::point::Entry> for forged::work::Entry {}
impl ComputeEntryPoint for forged::point::Entry {}
impl VertexEntryPoint for forged::work::Entry {
    type Buffers<'a> = ();
}

#[test]
fn false_trait_implementations_are_found_out() {
    use forged::{fill, point, work};
    on_both_routes(|Rig { device, .. }| {
        let unlinked =
            RenderPipeline::new(device, point::stage(), fill::stage(target()), Default::default());
        assert_says(unlinked.unwrap_err(), "`point` does not provide `@location(3) vec4<f32>`");
        let fragment = work::stage().with_targets(&target());
        let as_fragment = RenderPipeline::new(device, point::stage(), fragment, Default::default());
        assert_says(as_fragment.unwrap_err(), "`work` is not an entry point of");
        let as_vertex = RenderPipeline::depth_only(device, work::stage(), Default::default());
        assert_says(as_vertex.unwrap_err(), "`work` is not an entry point of");
        assert_says(
            ComputePipeline::new(device, point::stage()).unwrap_err(),
            "compute entry point",
        );
    });
}

wgsl! { mod crowded {
    struct Far { @builtin(position) position: vec4f, @location(16) last: f32 }
    struct Full {
        @builtin(position) position: vec4f,
        @location(0) a: f32, @location(1) b: f32, @location(2) c: f32, @location(3) d: f32,
        @location(4) e: f32, @location(5) f: f32, @location(6) g: f32, @location(7) h: f32,
        @location(8) i: f32, @location(9) j: f32, @location(10) k: f32, @location(11) l: f32,
        @location(12) m: f32, @location(13) n: f32, @location(14) o: f32, @location(15) p: f32,
    }
    @vertex fn far() -> Far { return Far(); }
    @vertex fn full() -> Full { return Full(); }
    @fragment fn plain(in: Full) -> @location(0) vec4f { return vec4(in.p); }
    @fragment fn sided(in: Full, @builtin(front_facing) front: bool) -> @location(0) vec4f { return vec4(f32(front)); }
} }

#[test]
fn builtins_and_points_count_against_the_variables_between_stages() {
    use crowded::{far, full, plain, sided};
    let required_features = Features::PASSTHROUGH_SHADERS;
    let rig = Rig::open(&wgpu::DeviceDescriptor { required_features, ..Default::default() });
    let device = &rig.device;
    let draw = |topology| {
        RenderPipeline::new(device, full::stage(), plain::stage(target()), state(topology))
    };
    assert_eq!(draw(PrimitiveTopology::LineList).unwrap().route(), Route::Passthrough);
    for error in [
        draw(PrimitiveTopology::PointList).unwrap_err(),
        RenderPipeline::new(device, full::stage(), sided::stage(target()), Default::default())
            .unwrap_err(),
        RenderPipeline::depth_only(device, far::stage(), Default::default()).unwrap_err(),
    ] {
        assert_says(error, "`Limits::max_inter_stage_shader_variables` of 17 (it has 16)");
    }
}

glsl! {
    #[stage = vertex, passthrough_only]
    mod beyond {
        mod quad { source = "#version 450
            void main() { gl_Position = vec4(subgroupQuadSwapVertical(float(gl_VertexIndex))); }" }
        mod layered { source = "#version 450
            void main() { gl_Layer = 1; gl_Position = vec4(0); }" }
        mod numbered { source = "#version 460
            layout(binding = 0) uniform sampler2D unused;
            void main() { gl_Position = vec4(gl_DrawID); }" }
    }
}

glsl! {
    #[stage = fragment, passthrough_only]
    mod of_layer { source = "#version 450
        layout(location = 0) out vec4 color;
        void main() { color = vec4(gl_Layer); }" }
}

#[test]
fn a_capability_needs_the_feature_that_enables_it() {
    fn route<E: VertexEntryPoint>(
        rig: &Rig,
        stage: shader_macro::wgpu::Stage<E>,
    ) -> Result<Route, Error> {
        let state = bindings_tests::corpus::state();
        RenderPipeline::depth_only(&rig.device, stage, state).map(|pipeline| pipeline.route())
    }
    let required_features = Features::PASSTHROUGH_SHADERS;
    let plain = Rig::open(&wgpu::DeviceDescriptor { required_features, ..Default::default() });
    let [drawing, _] = Rig::for_requirements(&beyond::numbered::requirements());
    assert!(of_layer::requirements().features().contains(Features::PRIMITIVE_INDEX));
    assert_says(route(&plain, beyond::numbered::main::stage()).unwrap_err(), "capability 4427");
    assert_eq!(route(&drawing, beyond::numbered::main::stage()), Ok(Route::Passthrough));
    assert_says(route(&rigs()[0], beyond::quad::main::stage()).unwrap_err(), "capability 68");
    assert_says(route(&rigs()[0], beyond::layered::main::stage()).unwrap_err(), "capability 5254");
}
