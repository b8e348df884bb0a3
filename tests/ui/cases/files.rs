use shader_macro::wgsl;

const MISSING: &[u32] = wgsl!("shaders/missing.wgsl");
const FOLDER: &[u32] = wgsl!("shaders/folder.wgsl");
const NOT_UTF8: &[u32] = wgsl!("shaders/latin1.wgsl");
const WINDOWS: &[u32] = wgsl!("shaders/saved on Windows.wgsl");
const UNSET: &[u32] = wgsl!(concat!(env!("NO_SUCH_VARIABLE"), "/a.wgsl"));

fn main() {}
