//! Runs the files in `tests/language`, which pin the text and the place of each diagnostic.
//!
//! A line that starts with `// ---` begins a case, which is a shader of its own. Under each line of
//! code stand the diagnostics that start on it; a case with none must be accepted. `<` stands for a
//! column hidden by the `//`. Run with `UPDATE_EXPECT=1` to rewrite the expectations, then read the diff.
//!
//! A line that starts with `//!` sets options: `wgpu` for the dialect, `pipeline` to create one with
//! default values, `compile` to go on to SPIR-V, `entry:NAME`, and `NAME=VALUE` for an override.

use shader_core::{Diagnostic, Dialect, Label, Options, Severity, UnsetOverrides};
use std::fs;
use std::path::Path;

#[test]
fn diagnostics_match_their_expectations() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/language");
    let mut differences = Vec::new();
    let mut files = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let expected = fs::read_to_string(&path).unwrap();
        let found: String = cases(&expected).iter().map(|case| annotate(case)).collect();
        files += 1;
        if found != expected && std::env::var_os("UPDATE_EXPECT").is_some() {
            fs::write(&path, found).unwrap();
        } else if found != expected {
            let same = found.lines().zip(expected.lines()).take_while(|(a, b)| a == b).count();
            let line = |text: &str| text.lines().nth(same).unwrap_or("the end").to_owned();
            let place = format!("{}:{}", path.display(), same + 1);
            differences.push(format!(
                "{place}\nexpected {}\n   found {}",
                line(&expected),
                line(&found)
            ));
        }
    }
    assert!(files > 0, "no test files");
    assert!(differences.is_empty(), "\n{}", differences.join("\n\n"));
}

/// The shaders of a file, without their expectations.
fn cases(file: &str) -> Vec<String> {
    let mut cases = vec![String::new()];
    for line in file.split_inclusive('\n').filter(|line| !is_expectation(line)) {
        if line.starts_with("// ---") {
            cases.push(String::new());
        }
        cases.last_mut().unwrap().push_str(line);
    }
    cases
}

fn is_expectation(line: &str) -> bool {
    let Some(comment) = line.strip_prefix("//") else { return false };
    comment.trim_start_matches([' ', '<']).starts_with(['^', '~', '='])
}

fn diagnose(source: &str) -> Vec<Diagnostic> {
    let mut options = Options::default();
    let mut compiles = false;
    for word in
        source.lines().filter_map(|line| line.strip_prefix("//!")).flat_map(str::split_whitespace)
    {
        match (word, word.strip_prefix("entry:"), word.split_once('=')) {
            ("wgpu", ..) => options.dialect = Dialect::Wgpu,
            ("pipeline", ..) => options.unset_overrides = UnsetOverrides::UseDefault,
            ("compile", ..) => compiles = true,
            (_, Some(entry), _) => options.entry_points.push(entry.to_owned()),
            (.., Some((name, value))) => {
                options.overrides.push((name.to_owned(), value.parse().unwrap()))
            }
            _ => panic!("unknown option `{word}`"),
        }
    }
    let outcome = shader_core::check(source, &options).and_then(|module| {
        if compiles {
            module.compile(&options).map(drop)
        } else {
            module.check_pipeline(&options)
        }?;
        Ok(module.warnings())
    });
    outcome.unwrap_or_else(|errors| errors).iter().cloned().collect()
}

fn annotate(source: &str) -> String {
    let diagnostics = diagnose(source);
    // One that starts on no line would pass unseen.
    assert!(
        diagnostics.iter().all(|it| (it.primary.span.start as usize) < source.len()),
        "{source}"
    );
    let mut annotated = String::new();
    let mut offset = 0;
    for line in source.split_inclusive('\n') {
        annotated.push_str(line);
        let range = offset..offset + line.len();
        let starts_here = |label: &Label| range.contains(&(label.span.start as usize));
        for diagnostic in &diagnostics {
            if starts_here(&diagnostic.primary) {
                annotated +=
                    &underline(line, offset, &diagnostic.primary, "^", &headline(diagnostic));
                let label = Some(&diagnostic.primary.text).filter(|text| !text.is_empty());
                let notes = label.into_iter().chain(&diagnostic.notes).chain(&diagnostic.help);
                annotated.extend(
                    notes.flat_map(|note| note.lines()).map(|line| format!("// = {line}\n")),
                );
            }
            for related in diagnostic.related.iter().filter(|label| starts_here(label)) {
                annotated += &underline(line, offset, related, "~", &related.text);
            }
        }
        offset = range.end;
    }
    annotated
}

fn headline(diagnostic: &Diagnostic) -> String {
    let severity = match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "info",
    };
    format!("{severity}: {}", diagnostic.message)
}

fn underline(line: &str, offset: usize, label: &Label, mark: &str, text: &str) -> String {
    let (start, end) = (label.span.start as usize - offset, label.span.end as usize - offset);
    let column = line[..start].chars().count();
    let width = line[start..end.min(line.len() - 1)].chars().count().max(1);
    let lead = if column < 2 { "<".repeat(2 - column) } else { " ".repeat(column - 2) };
    format!("//{lead}{} {text}\n", mark.repeat(width))
}
