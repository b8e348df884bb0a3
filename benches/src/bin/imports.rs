//! `imports FOLDER`: each shader split into files that import each other, beside naga and ourselves
//! on the one file, and how the time of linking grows.
//!
//! `imports FOLDER --profile` only compiles each split shader once, for a profiler.

use std::collections::{BTreeMap, BTreeSet};
use std::hint::black_box;
use std::io::ErrorKind;
use std::path::Path;

use benchmarks::{PROFILE, best_of, compilers, duration, inputs, row, time_row};
use shader_core::link::{LinkOptions, link};
use shader_core::{Options, Shader, SourceFile};

const ROUNDS: usize = if cfg!(debug_assertions) { 5 } else { 25 };
/// The files beside the root.
const PARTS: usize = 4;
/// Nobody splits a smaller shader.
const LEAST_BYTES: usize = 4000;
const ROOT: &str = "main.wesl";

/// Files by name. They are in memory, as the one file is.
type Project = BTreeMap<String, String>;

fn main() {
    let folder = inputs::argument(1, "a folder of shaders");
    let profiling = std::env::args().any(|argument| argument == "--profile");
    let mut inputs =
        if profiling { inputs::read_folder(&folder) } else { inputs::comparable(&folder) };
    inputs.retain(|input| input.source.len() >= LEAST_BYTES);
    let mut total = [0.0; 4];
    for input in &inputs {
        let project = split(&input.source);
        black_box(compile(&project));
        if profiling {
            continue;
        }
        let mut linked = || drop(black_box(compile(black_box(&project))));
        let mut ours = || drop(black_box(compilers::ours(black_box(&input.source))));
        let mut naga = || drop(black_box(compilers::naga(black_box(&input.source))));
        // Two at a time, so that each finds the caches as the other does.
        let times =
            [best_of(ROUNDS, [&mut linked, &mut naga]), best_of(ROUNDS, [&mut linked, &mut ours])];
        total = [0, 1, 2, 3].map(|side| total[side] + times.as_flattened()[side]);
    }
    if profiling {
        return;
    }
    let what = format!("{} shaders in {} files each", inputs.len(), PARTS + 1);
    time_row(&format!("{what}, against naga on one file, {PROFILE}"), [total[0], total[1]], "");
    time_row(
        &format!("{what}, against ourselves on one file, {PROFILE}"),
        [total[2], total[3]],
        "",
    );
    for (what, project) in
        [("files", chain_of_files as fn(usize) -> Project), ("imports", many_imports)]
    {
        let [small, large] = [1000, 10_000].map(project);
        let [small, large] =
            best_of(5, [&mut || drop(compile(&small)), &mut || drop(compile(&large))]);
        let (what, growth) = (format!("Ten times the {what}, {PROFILE}"), large / small);
        row(&what, duration(large), "", format!("{growth:.1}x"), "");
    }
}

fn compile(project: &Project) -> Shader {
    let mut loader = |path: &Path| {
        let name = path.to_string_lossy();
        Ok(SourceFile::new(&name, project.get(&*name).ok_or(ErrorKind::NotFound)?))
    };
    let (root, options) = (SourceFile::new(ROOT, &project[ROOT]), Options::default());
    link(root, Path::new(ROOT), &LinkOptions::default(), &mut loader)
        .and_then(|source| shader_core::check_source(source, &options)?.compile(&options))
        .expect("the shader is valid")
}

/// A directive or declaration, with the comments above it.
#[derive(Default)]
struct Piece<'a> {
    text: &'a str,
    /// The words of its code, and its signs one by one.
    tokens: Vec<&'a str>,
}

impl<'a> Piece<'a> {
    fn name(&self) -> Option<&'a str> {
        let keywords = ["fn", "struct", "alias", "const", "override", "var"];
        let keyword = self.tokens.iter().position(|token| keywords.contains(token))?;
        match &self.tokens[keyword + 1..] {
            rest @ ["<", ..] => rest.split(|&token| token == ">").nth(1)?.first().copied(),
            rest => rest.first().copied(),
        }
    }
}

/// Deals the declarations out in runs. Those that no other names stay in the root with the
/// directives, so that linking leaves next to nothing out.
fn split(source: &str) -> Project {
    let pieces = pieces(source);
    let mut is_named = BTreeSet::<&str>::new();
    for piece in &pieces {
        let own = piece.name();
        is_named.extend(piece.tokens.iter().filter(|&&token| Some(token) != own));
    }
    let (mut files, mut homes) = (BTreeMap::<String, Vec<&Piece>>::new(), BTreeMap::new());
    files.insert("main".to_owned(), Vec::new());
    for (index, piece) in pieces.iter().enumerate() {
        let file = match piece.name() {
            Some(name) if is_named.contains(name) => format!("m{}", index * PARTS / pieces.len()),
            _ => "main".to_owned(),
        };
        homes.extend(piece.name().map(|name| (name, file.clone())));
        files.entry(file).or_default().push(piece);
    }
    // A `diagnostic` directive holds only for its own file.
    let filters = pieces.iter().filter(|piece| piece.tokens[0] == "diagnostic");
    let filters: String = filters.map(|piece| piece.text).collect();
    let write = |(file, pieces): (&String, &Vec<&Piece>)| {
        let mut imports = BTreeMap::<&str, BTreeSet<&str>>::new();
        for token in pieces.iter().flat_map(|piece| &piece.tokens) {
            if let Some(home) = homes.get(token).filter(|&home| home != file) {
                imports.entry(home).or_default().insert(token);
            }
        }
        let mut text = String::new();
        for (home, names) in imports {
            text += &format!("import package::{home}::{{{}}};\n", Vec::from_iter(names).join(", "));
        }
        text += if file == "main" { "" } else { &filters };
        text.extend(pieces.iter().map(|piece| piece.text));
        (format!("{file}.wesl"), text)
    };
    files.iter().map(write).collect()
}

fn pieces(source: &str) -> Vec<Piece<'_>> {
    let (mut pieces, mut piece) = (Vec::new(), Piece::default());
    let (mut start, mut rest, mut braces, mut comments) = (0, source.trim_start(), 0, 0);
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let length = match rest.get(..2) {
            Some("//") if comments == 0 => rest.find('\n').unwrap_or(rest.len()),
            Some("/*") => 2,
            Some("*/") if comments > 0 => 2,
            _ => word.max(first.len_utf8()),
        };
        let (token, after) = rest.split_at(length);
        rest = after.trim_start();
        comments += i32::from(token == "/*") - i32::from(token == "*/");
        if comments > 0 || token == "*/" || token.starts_with("//") {
            continue;
        }
        piece.tokens.push(token);
        braces += i32::from(token == "{") - i32::from(token == "}");
        if braces == 0 && matches!(token, ";" | "}") && !rest.starts_with(';') {
            let end = source.len() - after.len();
            (piece.text, start) = (&source[start..end], end);
            pieces.push(std::mem::take(&mut piece));
        }
    }
    pieces
}

/// Each file uses the next, and all their names clash.
fn chain_of_files(count: usize) -> Project {
    let file = |index: usize| {
        let text = format!("import package::m{}::a as b; const a = b + 1;", index + 1);
        (format!("m{index}.wesl"), text)
    };
    let mut project: Project = (0..count).map(file).collect();
    project.insert(format!("m{count}.wesl"), "const a = 1;".to_owned());
    project.insert(ROOT.to_owned(), size_of("package::m0::a"));
    project
}

/// The root imports each declaration of one file.
fn many_imports(count: usize) -> Project {
    let lines = |line: fn(usize) -> String| (0..count).map(line).collect::<String>();
    let imports = lines(|index| format!("import package::m::a{index};\n"));
    let uses = lines(|index| format!("const b{index} = a{index};\n"));
    let declarations = lines(|index| format!("const a{index} = {index} + 1;\n"));
    let root = imports + &uses + &size_of("b0");
    Project::from([(ROOT.to_owned(), root), ("m.wesl".to_owned(), declarations)])
}

fn size_of(value: &str) -> String {
    format!("@compute @workgroup_size({value}) fn main() {{}}")
}
