//! Reads a corpus: a folder of `.jsonl.gz` files with a case on each line, or of `.wgsl` files.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

/// An error with enough context to print.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// A draft extension that the conformance suite tests and the specification does not have.
pub const DRAFT_EXTENSION: &str = "atomic_vec2u_min_max";

/// One kind of test case.
pub trait Case: DeserializeOwned + Send + Sync {
    /// The case that a plain shader file describes, or `None` if it describes none of this kind.
    fn from_wgsl(id: String, wgsl: String) -> Result<Option<Self>, Error>;
    /// A name that is unique in its corpus.
    fn id(&self) -> &str;
    /// The shader.
    fn wgsl(&self) -> &str;
    /// The override values to create its pipeline with.
    fn constants(&self) -> &BTreeMap<String, f64>;
}

/// A file that holds cases.
pub struct File {
    path: PathBuf,
    /// The path from the corpus folder, without the extension.
    pub name: String,
    /// The row of the report that it counts towards.
    pub group: String,
}

/// The case files at or under `root`, in a fixed order.
pub fn files(root: &Path) -> Result<Vec<File>, Error> {
    let base = if root.is_file() { root.parent().unwrap_or(root) } else { root };
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(root).sort_by_file_name() {
        let path = entry?.into_path();
        let relative = path.strip_prefix(base)?.to_string_lossy().into_owned();
        let (name, lone_group) = if let Some(name) = relative.strip_suffix(".jsonl.gz") {
            (name, name.into())
        } else if let Some(name) = relative.strip_suffix(".wgsl") {
            (name, base.file_name().unwrap_or_default().to_string_lossy())
        } else {
            continue;
        };
        let group = name.split_once('/').map_or(&*lone_group, |(folder, _)| folder).to_owned();
        files.push(File { name: name.to_owned(), group, path });
    }
    Ok(files)
}

impl File {
    /// Every case in the file.
    pub fn read<C: Case>(&self) -> Result<Vec<C>, Error> {
        self.parse().map_err(|error| format!("{}: {error}", self.path.display()).into())
    }

    fn parse<C: Case>(&self) -> Result<Vec<C>, Error> {
        if self.path.extension().is_some_and(|extension| extension == "wgsl") {
            let wgsl = std::fs::read_to_string(&self.path)?;
            return Ok(Vec::from_iter(C::from_wgsl(format!("{}.wgsl", self.name), wgsl)?));
        }
        let reader = BufReader::new(flate2::read::GzDecoder::new(std::fs::File::open(&self.path)?));
        reader.lines().map(|line| Ok(serde_json::from_str(&line?)?)).collect()
    }
}

/// The text after `// key:` among the comment lines that open a shader.
pub fn header<'a>(wgsl: &'a str, key: &str) -> Option<&'a str> {
    let mut comments = wgsl.lines().map_while(|line| line.strip_prefix("//"));
    comments.find_map(|line| Some(line.trim().strip_prefix(key)?.strip_prefix(':')?.trim()))
}

/// A conformance suite id without its parameters.
pub fn test_name(id: &str) -> &str {
    id.match_indices(':').nth(1).map_or(id, |(end, _)| &id[..end])
}
