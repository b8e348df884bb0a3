//! How fast our SPIR-V runs, and how soon a pipeline is ready, beside wgpu's own route from WGSL text.

use benchmarks::{best_of, time_row};
use gpu_tests::{Bound, Draw, Program, Resource, Route, Texture, gpu};
use shader_macro::wgsl;
use test_support::Random;
use wgpu::{BindingType, Features, ShaderStages};

wgsl! { mod matrix_product = "../../shaders/matrix_product.wgsl"; }
wgsl! { mod prefix_sum = "../../shaders/prefix_sum.wgsl"; }
wgsl! { mod blur = "../../shaders/blur.wgsl"; }
wgsl! { mod texture_blur = "../../shaders/texture_blur.wgsl"; }
wgsl! { mod n_body = "../../shaders/n_body.wgsl"; }
wgsl! { mod ray_march = "../../shaders/ray_march.wgsl"; }

const ROUNDS: usize = 100;
/// Both leave to lavapipe the bounds that it checks itself, as the generated constructors do.
const ROUTES: [Route; 2] = [Route::Robust, Route::Wgpu];
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Float;
const SIDE: u32 = 256;
const NONE_SLOWER: &str = "1x";

fn main() {
    let info = gpu().adapter.get_info();
    assert_eq!(
        info.device_type,
        wgpu::DeviceType::Cpu,
        "CPU time says nothing about {}",
        info.name
    );
    time_dispatch("matrix product", matrix_product::WGSL, 2 * 256 * 256, [16, 16, 1]);
    time_dispatch("prefix sum", prefix_sum::WGSL, 1 << 20, [4096, 1, 1]);
    time_dispatch("blur", blur::WGSL, 512 * 512, [32, 32, 1]);
    time_filter("blur of a texture", texture_blur::WGSL);
    time_dispatch("n-body", n_body::WGSL, 4 * 2048, [32, 1, 1]);
    time_draw("ray marching", ray_march::WGSL);
    time_pipeline_creation();
}

/// The shader reads `floats` random numbers at binding 1, and writes at most as many at binding 0.
fn time_dispatch(name: &str, source: &str, floats: usize, workgroups: [u32; 3]) {
    let input = random_floats(floats);
    let program = Program::new(source).storage(0, 0, &vec![0f32; floats]).read_only(0, 1, &input);
    let sides = ROUTES.map(|route| compute_pipeline(&program, route));
    let submit = |side: usize| sides[side].1.dispatch(&sides[side].0, workgroups);
    compare(name, submit, |side| sides[side].1.read_buffers().get(0, 0));
}

/// The shader reads a texture at binding 1, and writes one at binding 0, in workgroups of 8 by 8.
fn time_filter(name: &str, source: &str) {
    let (image, targets) = (new_image(), ROUTES.map(|_| new_image()));
    image.write(0, &random_floats((4 * SIDE * SIDE) as usize));
    let view_dimension = wgpu::TextureViewDimension::D2;
    let sample_type = wgpu::TextureSampleType::Float { filterable: false };
    let read = BindingType::Texture { sample_type, view_dimension, multisampled: false };
    let access = wgpu::StorageTextureAccess::WriteOnly;
    let written = BindingType::StorageTexture { access, format: FORMAT, view_dimension };
    let sides = [0, 1].map(|side| {
        let program = Program::new(source)
            .bind(0, 0, Resource::Texture(targets[side].view(), written))
            .bind(0, 1, Resource::Texture(image.view(), read));
        compute_pipeline(&program, ROUTES[side])
    });
    let submit = |side: usize| sides[side].1.dispatch(&sides[side].0, [SIDE / 8, SIDE / 8, 1]);
    compare(name, submit, |side| targets[side].read(0));
}

fn compute_pipeline(program: &Program, route: Route) -> (wgpu::ComputePipeline, Bound) {
    let bound = Bound::new(program, ShaderStages::COMPUTE);
    let module = program.shader_module(route, "main").unwrap();
    (program.compute_pipeline(&bound, &module, "main"), bound)
}

fn random_floats(count: usize) -> Vec<f32> {
    let mut random = Random::new(0);
    (0..count).map(|_| random.below(1000) as f32 / 1000.0).collect()
}

fn new_image() -> Texture {
    Texture::new_2d(FORMAT, SIDE, SIDE)
}

fn time_draw(name: &str, source: &str) {
    let program = Program::new(source);
    let bound = Bound::new(&program, ShaderStages::VERTEX_FRAGMENT);
    let targets = ROUTES.map(|_| new_image());
    let draws = targets.each_ref().map(Draw::new);
    let pipelines = ROUTES.map(|route| program.render_pipeline(&bound, route, &draws[0]).unwrap());
    compare(name, |side| bound.draw(&pipelines[side], &draws[side]), |side| targets[side].read(0));
}

/// Times both sides, and checks that they computed the same thing.
fn compare(name: &str, submit: impl Fn(usize), result: impl Fn(usize) -> Vec<f32>) {
    let run = |side| {
        submit(side);
        gpu().wait();
    };
    let times = best_of(ROUNDS, [&mut || run(0), &mut || run(1)]);
    let (ours, theirs) = (result(0), result(1));
    let is_close = |(a, b): (&f32, &f32)| (a - b).abs() <= 1e-2 * a.abs().max(1.0);
    assert!(ours.iter().zip(&theirs).all(is_close), "{name}: the results differ");
    assert!(ours.iter().any(|&value| value != 0.0), "{name}: nothing was computed");
    time_row(&format!("Run time on lavapipe, {name}"), times, NONE_SLOWER);
}

/// The generated constructors choose their route by the device's features.
fn time_pipeline_creation() {
    let [passthrough, text] =
        [Features::PASSTHROUGH_SHADERS, Features::empty()].map(|required_features| {
            let descriptor = wgpu::DeviceDescriptor { required_features, ..Default::default() };
            pollster::block_on(gpu().adapter.request_device(&descriptor)).unwrap().0
        });
    let create_all = |device: &wgpu::Device| {
        matrix_product::main::pipeline(device).unwrap();
        prefix_sum::main::pipeline(device).unwrap();
        blur::main::pipeline(device).unwrap();
        n_body::main::pipeline(device).unwrap();
    };
    let times = best_of(ROUNDS, [&mut || create_all(&passthrough), &mut || create_all(&text)]);
    time_row(
        "From `Device` to four ready pipelines, passthrough against WGSL text",
        times,
        "over 1x",
    );
}
