//! Reads the shaders to measure.

use crate::compilers;

/// It meets a quadratic loop in naga, which would flatter every total.
const OUTLIER: &str = "altunenes-cuneus/cnn.wgsl";

/// What it takes to compile this is the cost that every shader pays.
pub const EMPTY: &str = "@compute @workgroup_size(1) fn main() {}";

/// A shader file.
pub struct Input {
    /// Its path from the folder that was read.
    pub name: String,
    /// Its text.
    pub source: String,
}

/// The program's argument at `index`, counted from 1.
pub fn argument(index: usize, meaning: &str) -> String {
    std::env::args().nth(index).unwrap_or_else(|| panic!("argument {index} should be {meaning}"))
}

/// Every `.wgsl` file under a folder.
pub fn read_folder(folder: &str) -> Vec<Input> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.expect("the folder is readable").into_path());
    let shaders =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "wgsl"));
    let read = |path: std::path::PathBuf| Input {
        name: path.strip_prefix(folder).expect("it was found there").display().to_string(),
        source: std::fs::read_to_string(&path).expect("the shader is readable"),
    };
    shaders.map(read).collect()
}

/// The shaders under a folder that naga compiles too. Our own failure on one is a panic.
pub fn comparable(folder: &str) -> Vec<Input> {
    let mut inputs = read_folder(folder);
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    inputs.retain(|Input { name, source }| {
        let compiles = || std::panic::catch_unwind(|| compilers::naga(source).is_ok());
        let keep = name != OUTLIER && compiles().unwrap_or(false);
        if !keep {
            eprintln!("left out, as naga fails or is quadratic: {name}");
        }
        keep
    });
    std::panic::set_hook(report_panic);
    for Input { name, source } in &inputs {
        compilers::ours(source).unwrap_or_else(|error| panic!("{name}: {error}"));
    }
    assert!(!inputs.is_empty(), "there is no shader under {folder}");
    inputs
}
