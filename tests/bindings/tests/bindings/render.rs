//! Vertex layouts, colour targets, and the linkage checks that wgpu skips for passthrough shaders.

use crate::assert_says;
use bindings_tests::{Rig, on_both_routes};
use shader_macro::wgpu::{Indices, RenderPipeline, RenderState, Vertices};
use shader_macro::wgsl;
use wgpu::{ColorTargetState, TextureFormat, VertexFormat, VertexStepMode, vertex_attr_array};

wgsl! {
    #[instance(Style, place.boost)]
    #[format(Style.tint = Unorm8x4, place.boost = Sint16x2)]
    mod glyphs {
        struct Letter { @location(0) corner: vec3f, @builtin(instance_index) copy: u32, @location(2) cell: vec2u }
        struct Ordinal { @builtin(vertex_index) index: u32 }
        struct Style { @location(5) tint: vec4f, @location(3) weight: f32 }
        struct Out { @builtin(position) position: vec4f, @location(4) @interpolate(flat) color: vec4f }
        override bias: f32 = 0;
        var<immediate> alpha: f32;

        @vertex fn simple(letter: Letter, ordinal: Ordinal) -> Out {
            return Out(vec4(letter.corner, 1), vec4f(vec4(letter.cell, letter.copy, ordinal.index)));
        }
        @vertex fn place(letter: Letter, style: Style, @location(1) boost: vec2i) -> Out {
            return Out(vec4(letter.corner, 1), style.tint * style.weight + f32(boost.y) + bias);
        }
        @fragment fn fill(in: Out) -> @location(0) vec4f { return in.color; }
        @fragment fn fade(in: Out) -> @location(0) vec4f { return vec4(in.color.rgb, alpha + bias); }
    }
}

fn letters() -> [glyphs::Letter; 3] {
    [[-1.0, -1.0, 0.0], [4.0, -1.0, 0.0], [-1.0, 4.0, 0.0]]
        .map(|corner| glyphs::Letter { corner, cell: [7, 8] })
}

fn target() -> [Option<ColorTargetState>; 1] {
    [Some(Rig::TARGET.into())]
}

fn simple(rig: &Rig) -> RenderPipeline<glyphs::simple::Entry, glyphs::fill::Entry> {
    let (vertex, fragment) = (glyphs::simple::stage(), glyphs::fill::stage(target()));
    let pipeline = RenderPipeline::new(&rig.device, vertex, fragment, Default::default()).unwrap();
    assert_eq!(pipeline.route(), rig.route);
    pipeline
}

#[test]
fn builtin_inputs_take_no_room_and_no_buffer() {
    let [layout] = glyphs::simple::VERTEX_BUFFERS else {
        panic!("there is not exactly one buffer")
    };
    assert_eq!((layout.array_stride, size_of::<glyphs::Letter>()), (20, 20));
    assert_eq!(layout.attributes, vertex_attr_array![0 => Float32x3, 2 => Uint32x2]);
    on_both_routes(|rig| {
        let pipeline = simple(rig);
        let buffers = glyphs::simple::Buffers { letter: &Vertices::new(&rig.device, &letters()) };
        assert_eq!(
            rig.render(|pass| pipeline.bind(pass, (), buffers).draw(0..3, 3..4)),
            [7.0, 8.0, 3.0, 0.0]
        );
    });
}

#[test]
fn instances_packed_formats_overrides_and_immediates_work_together() {
    let modes =
        glyphs::place::VERTEX_BUFFERS.iter().map(|layout| (layout.step_mode, layout.array_stride));
    let (vertex, instance) = (VertexStepMode::Vertex, VertexStepMode::Instance);
    assert_eq!(modes.collect::<Vec<_>>(), [(vertex, 20), (instance, 8), (instance, 4)]);
    on_both_routes(|rig| {
        let device = &rig.device;
        let place = glyphs::place::stage(glyphs::Overrides { bias: Some(100.0) });
        let fade = glyphs::fade::stage(glyphs::Overrides { bias: Some(0.25) }, target());
        let pipeline = RenderPipeline::new(device, place, fade, RenderState::default()).unwrap();
        assert_eq!(pipeline.route(), rig.route);
        let styles =
            [glyphs::Style::default(), glyphs::Style { tint: [255, 0, 255, 0], weight: 2.0 }];
        let buffers = glyphs::place::Buffers {
            letter: &Vertices::new(device, &letters()),
            style: &Vertices::new(device, &styles),
            boost: &Vertices::new(device, &[[0, 0], [0, -10_i16]]),
        };
        let indices = Indices::<u16>::new(device, &[0, 0, 2, 0, 1]).slice(2..);
        let pixel = rig.render(|pass| {
            pipeline.bind(pass, (), buffers).immediates(&0.5).draw_indexed(&indices, 0, 1..2)
        });
        assert_eq!(pixel, [92.0, 90.0, 92.0, 0.75]);
    });
}

#[test]
fn a_render_bundle_takes_the_same_calls() {
    on_both_routes(|rig| {
        let pipeline = simple(rig);
        let mut bundle =
            rig.device.create_render_bundle_encoder(&wgpu::RenderBundleEncoderDescriptor {
                color_formats: &[Some(Rig::TARGET)],
                sample_count: 1,
                ..Default::default()
            });
        let letter = Vertices::new(&rig.device, &letters());
        pipeline
            .bind(&mut bundle, (), glyphs::simple::Buffers { letter: &letter })
            .draw(0..3, 0..1);
        let bundle = bundle.finish(&Default::default());
        assert_eq!(rig.render(|pass| pass.execute_bundles([&bundle])), [7.0, 8.0, 0.0, 0.0]);
    });
}

#[test]
fn layouts_made_by_hand_are_checked() {
    const GOOD: &[wgpu::VertexAttribute] = &vertex_attr_array![0 => Float32x2, 2 => Uint16x2];
    const WRONG_KIND: &[wgpu::VertexAttribute] = &vertex_attr_array![0 => Float32x2, 2 => Float32];
    on_both_routes(|rig| {
        let create = |attributes| {
            let layout = wgpu::VertexBufferLayout {
                array_stride: 12,
                step_mode: VertexStepMode::Vertex,
                attributes,
            };
            let vertex = glyphs::simple::stage().with_layouts(&[layout]);
            RenderPipeline::new(
                &rig.device,
                vertex,
                glyphs::fill::stage(target()),
                RenderState::default(),
            )
        };
        assert_says(
            create(&GOOD[..1]).unwrap_err(),
            "no vertex buffer provides `@location(2) vec2<u32>`",
        );
        assert_says(
            create(WRONG_KIND).unwrap_err(),
            &format!("{:?} cannot feed", VertexFormat::Float32),
        );

        let words = letters()
            .map(|letter| [letter.corner[0].to_bits(), letter.corner[1].to_bits(), 0x0006_0005]);
        let buffer = Vertices::new(&rig.device, words.as_flattened());
        let pipeline = create(GOOD).unwrap();
        let pixel =
            rig.render(|pass| pipeline.bind(pass, (), &[buffer.raw_slice()]).draw(0..3, 0..1));
        assert_eq!(pixel, [5.0, 6.0, 0.0, 0.0]);
    });
}

wgsl! { mod outputs {
    struct Out { @location(0) pair: vec2f, @location(2) id: u32 }
    @vertex fn point() -> @builtin(position) vec4f { return vec4(0, 0, 0, 1); }
    @fragment fn two() -> Out { return Out(vec2(1), 2); }
    @fragment fn deep() -> @builtin(frag_depth) f32 { return 0.5; }
} }

#[test]
fn targets_must_suit_the_outputs() {
    let plain = |format: TextureFormat| Some(ColorTargetState::from(format));
    let blended =
        |blend| Some(ColorTargetState { blend: Some(blend), ..TextureFormat::Rg8Unorm.into() });
    let second = wgpu::BlendComponent { src_factor: wgpu::BlendFactor::Src1, ..Default::default() };
    let (pair, id) = (plain(TextureFormat::Rg8Unorm), plain(TextureFormat::R32Uint));
    let cases = [
        (
            [plain(TextureFormat::Rgba8Unorm), None, None],
            "cannot fill a target of format Rgba8Unorm",
        ),
        ([None, None, plain(TextureFormat::R32Sint)], "`@location(2) u32` of `two` cannot fill"),
        ([pair.clone(), pair.clone(), None], "target 1 is written, but `two` has no output there"),
        (
            [plain(TextureFormat::Depth32Float), None, None],
            "Depth32Float cannot be a colour target",
        ),
        ([blended(wgpu::BlendState::ALPHA_BLENDING), None, None], "uses the source alpha"),
        (
            [blended(wgpu::BlendState { color: second, alpha: second }), None, None],
            "no `@blend_src`",
        ),
        ([None, None, None], "At least one"),
    ];
    on_both_routes(|rig| {
        let create = |targets| {
            RenderPipeline::new(
                &rig.device,
                outputs::point::stage(),
                outputs::two::stage(targets),
                Default::default(),
            )
        };
        assert_eq!(create([pair.clone(), None, id.clone()]).unwrap().route(), rig.route);
        for (targets, message) in cases.clone() {
            assert_says(create(targets).unwrap_err(), message);
        }
    });
}

#[test]
fn depth_needs_an_attachment_and_no_fragment_stage() {
    let state = bindings_tests::corpus::state();
    on_both_routes(|rig| {
        let create = |state| {
            RenderPipeline::new(
                &rig.device,
                outputs::point::stage(),
                outputs::deep::stage([]),
                state,
            )
        };
        assert_says(create(RenderState::default()).unwrap_err(), "`deep` writes `frag_depth`");
        assert_eq!(create(state.clone()).unwrap().route(), rig.route);
        let shadow =
            RenderPipeline::depth_only(&rig.device, outputs::point::stage(), state.clone());
        assert_eq!(shadow.unwrap().route(), rig.route);
    });
}

wgsl! { mod halves {
    enable f16;
    struct Corner { @location(0) position: vec2f, @location(1) color: vec3h }
    struct Out { @builtin(position) position: vec4f, @location(0) @interpolate(flat) color: vec4h }
    @vertex fn place(corner: Corner, @location(2) alpha: f16) -> Out {
        return Out(vec4(corner.position, 0, 1), vec4(corner.color, alpha));
    }
    @fragment fn fill(in: Out) -> @location(0) vec4h { return in.color; }
} }

#[test]
fn f16_inputs_that_have_no_format_of_their_own_arrive() {
    let color = [1.0, 2.0, 3.0].map(shader_macro::f16::from_f32);
    let corners = letters()
        .map(|letter| halves::Corner { position: [letter.corner[0], letter.corner[1]], color });
    on_both_routes(|rig| {
        let stages = (halves::place::stage(), halves::fill::stage(target()));
        let pipeline =
            RenderPipeline::new(&rig.device, stages.0, stages.1, RenderState::default()).unwrap();
        assert_eq!(pipeline.route(), rig.route);
        let (corner, alpha) =
            (&Vertices::new(&rig.device, &corners), &Vertices::new(&rig.device, &[4.0_f32; 3]));
        let buffers = halves::place::Buffers { corner, alpha };
        assert_eq!(
            rig.render(|pass| pipeline.bind(pass, (), buffers).draw(0..3, 0..1)),
            [1.0, 2.0, 3.0, 4.0]
        );
    });
}

#[test]
fn alpha_to_coverage_needs_an_alpha() {
    let multisample =
        wgpu::MultisampleState { count: 4, mask: !0, alpha_to_coverage_enabled: true };
    let state = || RenderState { multisample, ..Default::default() };
    on_both_routes(|rig| {
        let fill = glyphs::fill::stage([Some(TextureFormat::Rgba8Unorm.into())]);
        RenderPipeline::new(&rig.device, glyphs::simple::stage(), fill, state()).unwrap();
        let two = outputs::two::stage([Some(TextureFormat::Rg8Unorm.into()), None, None]);
        let error = RenderPipeline::new(&rig.device, outputs::point::stage(), two, state());
        assert_says(error.unwrap_err(), "alpha to coverage needs");
    });
}

#[test]
fn empty_buffers_draw_nothing() {
    on_both_routes(|rig| {
        let pipeline = simple(rig);
        let buffers = glyphs::simple::Buffers { letter: &Vertices::new(&rig.device, &[]) };
        let indices = Indices::<u16>::new(&rig.device, &[]);
        let pixel =
            rig.render(|pass| pipeline.bind(pass, (), buffers).draw_indexed(&indices, 0, 0..1));
        assert_eq!(pixel, [0.0; 4]);
    });
}
