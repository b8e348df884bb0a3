//! A stage takes code that was compiled at run time only while the generated bindings fit it.

use crate::assert_says;
use bindings_tests::{Rig, on_both_routes};
use shader_macro::reload::Reloaded;
use shader_macro::wgpu::{ComputePipeline, Error, Storage};

shader_macro::wgsl! {
    #[overrides(fixed = 100), flags(double)]
    mod live = "shaders/reloaded.wgsl";
}

fn run(rig: &Rig, new: &Reloaded) -> Result<u32, Error> {
    let stage = live::main::stage(live::Overrides { first: 1, second: Some(20) }).reloaded(new)?;
    let main = ComputePipeline::new(&rig.device, stage)?;
    assert_eq!(main.route(), rig.route);
    let result = Storage::new(&rig.device, &0);
    let group = live::Group0 { result: &result }.create(&rig.device);
    rig.compute(|pass| main.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
    Ok(rig.read(&result))
}

/// The shader after an edit, with every other field still saying that nothing has changed.
fn edited(from: &str, to: &str) -> Reloaded {
    let module = shader_core::check(&live::WGSL.replace(from, to), &Default::default()).unwrap();
    Reloaded { module, ..live::reloader().reload().unwrap() }
}

#[test]
fn the_reloader_has_the_options_of_the_macro() {
    let mut reloader = live::reloader();
    assert!(reloader.poll().is_none());
    let same = reloader.reload().unwrap();
    assert!(same.interface_matches);
    assert_eq!(same.shader.spirv(), live::SPIRV);
    on_both_routes(|rig| assert_eq!(run(rig, &same), Ok(202)));
}

#[test]
fn new_code_runs_and_may_use_other_overrides() {
    let new = edited("first + fixed", "second + fixed");
    on_both_routes(|rig| assert_eq!(run(rig, &new), Ok(240)));
}

#[test]
fn another_interface_is_refused() {
    for new in [edited("@binding(3)", "@binding(4)"), edited("fn main", "fn other")] {
        on_both_routes(|rig| {
            assert_says(run(rig, &new).unwrap_err(), "the interface of `main`'s shader has changed")
        });
    }
}

#[test]
fn a_module_with_errors_is_refused() {
    let text = live::WGSL.replace("first + fixed", "first + fixed + true");
    let source = shader_core::Source::new("broken.wgsl", &text);
    let (module, _) = shader_core::check_partial(source, &Default::default());
    let new = Reloaded { module, ..live::reloader().reload().unwrap() };
    on_both_routes(|rig| assert_says(run(rig, &new).unwrap_err(), "bool"));
}

#[test]
fn a_translated_module_is_refused() {
    use shader_core::{SourceFile, files::Files, glsl};
    let file = SourceFile::new("made.comp", "#version 450\nvoid main() {}");
    let (path, options) = ("made.comp".as_ref(), Default::default());
    let source =
        glsl::translate(file, path, glsl::Stage::Compute, &options, &mut Files::default()).unwrap();
    let module = shader_core::check_source(source, &Default::default()).unwrap();
    let new = Reloaded { module, ..live::reloader().reload().unwrap() };
    on_both_routes(|rig| assert_says(run(rig, &new).unwrap_err(), "only from WGSL"));
}
