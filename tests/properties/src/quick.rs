//! The quick form of fuzzing: seeded changes to the tokens of the project's own shaders.

use test_support::Random;

const MUTANTS: u64 = 10_000;

/// Every shader in the checkout with this extension.
fn shaders(extension: &str) -> Vec<String> {
    let walk = walkdir::WalkDir::new(test_support::tools::workspace_root()).sort_by_file_name();
    let is_ours = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || !["target", ".git", ".tools"].iter().any(|name| entry.file_name() == *name)
    };
    let paths = walk.into_iter().filter_entry(is_ours).map(|entry| entry.unwrap().into_path());
    let paths = paths
        .filter(|path| path.is_file() && path.extension().is_some_and(|found| found == extension));
    paths.flat_map(|path| cases(&String::from_utf8_lossy(&std::fs::read(path).unwrap()))).collect()
}

/// The shaders of a language test, or the one of any other file, without their comment lines.
fn cases(file: &str) -> Vec<String> {
    let mut cases = vec![String::new()];
    for line in file.split_inclusive('\n') {
        if line.starts_with("// ---") {
            cases.push(String::new());
        } else if !line.starts_with("//") {
            cases.last_mut().unwrap().push_str(line);
        }
    }
    cases
}

fn holds_for_mutants(count: u64, originals: &[String], property: fn(&str) -> bool) {
    let accepted = (0..count).filter(|&seed| {
        let mut random = Random::new(seed);
        let original = random.pick(originals);
        let text = crate::mutant(&mut random, original);
        std::panic::catch_unwind(|| property(&text))
            .unwrap_or_else(|_| panic!("seed {seed} gave:\n{text}"))
    });
    let accepted = accepted.count() as u64;
    assert!(
        (count / 100..count).contains(&accepted),
        "{accepted} accepted: the mutants test little"
    );
}

#[test]
fn parser() {
    holds_for_mutants(MUTANTS, &shaders("wgsl"), crate::parser);
}

#[test]
fn compiler() {
    holds_for_mutants(MUTANTS, &shaders("wgsl"), crate::compiler);
}

#[test]
fn linker() {
    let projects = shaders("project");
    assert!(projects.iter().all(|project| crate::linker(project)), "a seed does not link");
    holds_for_mutants(MUTANTS, &projects, crate::linker);
}

#[test]
fn glsl() {
    // These shaders are large, and each is translated several times.
    holds_for_mutants(MUTANTS / 4, &["vert", "frag", "comp"].map(shaders).concat(), crate::glsl);
}
