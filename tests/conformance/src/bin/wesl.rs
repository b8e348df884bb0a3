//! Runs the linker over the WESL test suite.
//!
//! The suite fixes one order of declarations and one way to tell clashing names apart. A linked text
//! passes if it has the expected tokens under some order and some one-to-one renaming of its
//! module-scope names.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use conformance::corpus::{self, Error};
use conformance::{Check, Report};
use serde::Deserialize;
use shader_core::SourceFile;
use shader_core::link::{LinkOptions, link};

const FILES: [&str; 3] = ["importSyntaxCases", "importCases", "conditionalTranslationCases"];
const ROOT: &str = "./main.wgsl";

/// Checks that each case of the WESL test suite links as the suite says.
#[derive(Parser)]
struct Arguments {
    /// The folder with the suite's JSON files
    folder: PathBuf,
}

#[derive(Deserialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Case {
    Link { name: String, wesl_src: BTreeMap<String, String>, expected_wgsl: String },
    Syntax { src: String, fails: Option<bool> },
}

fn main() -> Result<ExitCode, Error> {
    let folder = Arguments::parse().folder;
    let mut report = Report::default();
    for group in FILES {
        let path = folder.join(group).with_extension("json");
        let json = std::fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        for case in serde_json::from_slice::<Vec<Case>>(&json)? {
            report.add(group, &case, Check::run("link", || case.judge()));
        }
    }
    print!("{}", report.render(usize::MAX, 0));
    Ok(if report.succeeded() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Case {
    fn judge(&self) -> Result<(), String> {
        let mut loader = |path: &Path| {
            let name = path.to_string_lossy();
            let Case::Link { wesl_src, .. } = self else { return Err(ErrorKind::NotFound.into()) };
            Ok(SourceFile::new(&name, wesl_src.get(&*name).ok_or(ErrorKind::NotFound)?))
        };
        let root = SourceFile::new(ROOT, corpus::Case::wgsl(self));
        match (link(root, Path::new(ROOT), &LinkOptions::default(), &mut loader), self) {
            (Err(_), Case::Syntax { fails: Some(true), .. }) => Ok(()),
            (Err(errors), _) => Err(errors.to_string()),
            (Ok(_), Case::Syntax { fails: Some(true), .. }) => Err("it was accepted".into()),
            (Ok(source), Case::Syntax { .. }) if !source.text().contains("import") => Ok(()),
            (Ok(source), Case::Link { expected_wgsl, .. })
                if alike(source.text(), expected_wgsl) =>
            {
                Ok(())
            }
            (Ok(source), _) => Err(format!("it linked to\n{}", source.text())),
        }
    }
}

impl corpus::Case for Case {
    fn from_wgsl(_: String, _: String) -> Result<Option<Self>, Error> {
        Ok(None)
    }

    fn id(&self) -> &str {
        let (Case::Link { name: id, .. } | Case::Syntax { src: id, .. }) = self;
        id
    }

    fn wgsl(&self) -> &str {
        match self {
            Case::Link { wesl_src, .. } => &wesl_src[ROOT],
            Case::Syntax { src, .. } => src,
        }
    }

    fn constants(&self) -> &BTreeMap<String, f64> {
        const { &BTreeMap::new() }
    }
}

type Tokens<'a> = Vec<&'a str>;

fn alike(linked: &str, expected: &str) -> bool {
    let (ours, theirs) = (declarations(linked), declarations(expected));
    let mut names: Vec<&str> = ours.iter().filter_map(|tokens| declared_name(tokens)).collect();
    names.extend(theirs.iter().filter_map(|tokens| declared_name(tokens)));
    pair_up(&ours, &theirs, &names, &[])
}

/// Whether the declarations can be paired so that only `names` differ, as `renaming` has them so far.
fn pair_up<'a>(
    ours: &[Tokens<'a>],
    theirs: &[Tokens<'a>],
    names: &[&str],
    renaming: &[(&'a str, &'a str)],
) -> bool {
    let Some((first, rest)) = ours.split_first() else { return theirs.is_empty() };
    (0..theirs.len()).filter(|&index| theirs[index].len() == first.len()).any(|index| {
        let (mut others, mut renaming) = (theirs.to_vec(), renaming.to_vec());
        let agrees = first.iter().zip(others.remove(index)).all(|(&a, b)| {
            if !names.contains(&a) || !names.contains(&b) {
                return a == b;
            }
            renaming.push((a, b));
            renaming.iter().all(|&(x, y)| (x == a) == (y == b))
        });
        agrees && pair_up(rest, &others, names, &renaming)
    })
}

fn declared_name<'a>(tokens: &[&'a str]) -> Option<&'a str> {
    let keywords = ["fn", "struct", "alias", "const", "override", "var"];
    let rest = &tokens[tokens.iter().position(|token| keywords.contains(token))? + 1..];
    let skipped = if rest[0] == "<" { rest.iter().position(|&token| token == ">")? + 1 } else { 0 };
    Some(rest[skipped])
}

/// Splits a text into words and signs without the compiler's help, leaving out trailing commas.
fn declarations(mut text: &str) -> Vec<Tokens<'_>> {
    let (mut all, mut tokens, mut depth) = (Vec::new(), Tokens::new(), 0);
    while let Some(first) = text.trim_start().chars().next() {
        text = text.trim_start();
        if let Some((_, after)) = text.split_once("*/").filter(|_| text.starts_with("/*")) {
            text = after;
            continue;
        }
        let word = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
        let token;
        (token, text) = text.split_at(word.max(first.len_utf8()));
        tokens.pop_if(|last| *last == "," && matches!(first, '}' | ')'));
        tokens.push(token);
        depth += i32::from(first == '{') - i32::from(first == '}');
        if depth == 0 && matches!(first, ';' | '}') {
            all.push(std::mem::take(&mut tokens));
        }
    }
    all.extend((!tokens.is_empty()).then_some(tokens));
    all
}

#[test]
fn only_order_and_consistent_names_may_differ() {
    let expected = "fn a() { b(); } fn b() { let x = 1; }";
    assert!(alike("fn c() { let x = 1; } fn a() { c(); }", expected));
    assert!(!alike("fn c() { let x = 1; } fn a() { a(); }", expected));
    assert!(!alike("fn c() { let x = 2; } fn a() { c(); }", expected));
    assert!(!alike("fn a() { b(); }", expected));
}
