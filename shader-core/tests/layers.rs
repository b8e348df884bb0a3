//! Holds the modules to the order in `docs/architecture.md`: each uses only those listed before it.

use std::fs;
use std::path::{Path, PathBuf};

fn documented_order(crate_root: &Path) -> Vec<String> {
    let page = fs::read_to_string(crate_root.join("../docs/architecture.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("Modules")).unwrap();
    let name = |line: &str| Some(line.strip_prefix("| `")?.split('`').next()?.to_owned());
    section.lines().filter_map(name).collect()
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

#[test]
fn each_module_uses_only_earlier_ones() {
    let crate_root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (order, sources) = (documented_order(crate_root), crate_root.join("src"));
    let mut faults = Vec::new();
    for file in files_under(&sources) {
        let relative = file.strip_prefix(&sources).unwrap();
        let module = Path::new(relative.iter().next().unwrap()).file_stem().unwrap();
        if module == "lib" {
            continue;
        }
        let rank = order.iter().position(|name| module == name.as_str());
        let allowed = &order[..=rank.unwrap_or_else(|| panic!("{module:?} is not in the table"))];
        let text = fs::read_to_string(&file).unwrap();
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            // A path through the crate's root would hide its module, so it counts as a fault too.
            for path in line.split("crate::").skip(1) {
                let used = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                if !allowed.iter().any(|name| name == used) {
                    faults.push(format!("{}: {}", relative.display(), line.trim()));
                }
            }
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
