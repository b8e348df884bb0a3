//! Runs the generated wgpu bindings on a device, on both routes.

#![forbid(unsafe_code)]

mod buffers;
mod dialect;
mod glsl;
mod groups;
mod layouts;
mod names;
mod overrides;
mod reload;
mod render;
mod requirements;
mod robustness;
mod soundness;
mod textures;
mod transforms;
mod words;

/// The message that `work` panics with.
fn panic_message<T>(work: impl FnOnce() -> T) -> String {
    let Err(payload) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)) else {
        panic!("it did not panic")
    };
    payload
        .downcast::<String>()
        .map_or_else(|other| (*other.downcast::<&str>().unwrap()).into(), |text| *text)
}

#[track_caller]
fn assert_says(message: impl ToString, part: &str) {
    let message = message.to_string();
    assert!(message.contains(part), "`{part}` is not in: {message}");
}
