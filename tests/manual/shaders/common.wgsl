struct Frame { time: f32 }
@group(0) @binding(0) var<uniform> frame: Frame;
