//! The tree of modules, and the files that each may be in. Nothing here reads a file.

use super::LinkOptions;
use super::unit::UnitId;
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

pub type ModuleId = usize;

/// The module that `package::` names in the root shader.
const OWN_PACKAGE: ModuleId = 0;
const EXTENSIONS: [&str; 2] = ["wesl", "wgsl"];

pub struct Tree {
    pub modules: Vec<Module>,
    pub packages: Vec<(String, ModuleId)>,
}

pub struct Module {
    pub name: String,
    pub parent: Option<ModuleId>,
    pub package: ModuleId,
    /// Where the files of its children are.
    pub folder: PathBuf,
    /// The files that it may be in, the preferred one first.
    pub candidates: Vec<PathBuf>,
    pub contents: Contents,
    children: HashMap<String, ModuleId>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    NotLoaded,
    NoFile,
    Unreadable,
    Unit(UnitId),
}

impl Tree {
    pub fn new(options: &LinkOptions, root: &Path) -> Tree {
        let mut tree = Tree { modules: Vec::new(), packages: Vec::new() };
        tree.add_package("package", options.package_root.as_deref().unwrap_or(folder_of(root)));
        for (name, path) in options.packages.iter().rev() {
            let module = tree.add_package(name, path);
            tree.packages.push((name.clone(), module));
        }
        tree
    }

    fn add_package(&mut self, name: &str, path: &Path) -> ModuleId {
        let id = self.modules.len();
        if is_module_file(path) {
            return self.add(name, None, id, path.with_extension(""), vec![path.to_owned()]);
        }
        let mut candidates = files_named(path, "package");
        // Libraries often use this name. Among a program's own shaders it is an ordinary file.
        if id != OWN_PACKAGE {
            candidates.extend(files_named(path, "lib"));
        }
        if let Some(name) = path.file_name() {
            candidates.extend(files_named(folder_of(path), &name.to_string_lossy()));
        }
        self.add(name, None, id, path.to_owned(), candidates)
    }

    fn add(
        &mut self,
        name: &str,
        parent: Option<ModuleId>,
        package: ModuleId,
        folder: PathBuf,
        candidates: Vec<PathBuf>,
    ) -> ModuleId {
        let (name, contents, children) = (name.to_owned(), Contents::NotLoaded, HashMap::new());
        self.modules.push(Module { name, parent, package, folder, candidates, contents, children });
        self.modules.len() - 1
    }

    /// The child of a module. Every name has one, though it may have no file.
    pub fn child(&mut self, parent: ModuleId, name: &str) -> ModuleId {
        let Module { package, ref folder, ref children, .. } = self.modules[parent];
        if let Some(&child) = children.get(name) {
            return child;
        }
        let child =
            self.add(name, Some(parent), package, folder.join(name), files_named(folder, name));
        self.modules[parent].children.insert(name.to_owned(), child);
        child
    }

    /// The module of a file that is given by its path: the root shader or an include.
    pub fn place(&mut self, path: &Path) -> ModuleId {
        let folder = folder_of(path);
        let mut parent = OWN_PACKAGE;
        match normal(folder).strip_prefix(normal(&self.modules[OWN_PACKAGE].folder)) {
            Ok(steps) => {
                steps.iter().for_each(|step| parent = self.child(parent, &step.to_string_lossy()))
            }
            // Outside the package, `super::` still reaches the files beside it.
            Err(_) => parent = self.add("super", None, OWN_PACKAGE, folder.to_owned(), Vec::new()),
        }
        let name = if is_module_file(path) { path.file_stem() } else { path.file_name() };
        self.child(parent, &name.unwrap_or_default().to_string_lossy())
    }

    /// How an import names a module.
    pub fn path(&self, module: ModuleId) -> String {
        let ancestors = std::iter::successors(Some(module), |&module| self.modules[module].parent);
        let mut names: Vec<&str> = ancestors.map(|module| &*self.modules[module].name).collect();
        names.reverse();
        names.join("::")
    }
}

fn files_named(folder: &Path, stem: &str) -> Vec<PathBuf> {
    EXTENSIONS.iter().map(|extension| folder.join(format!("{stem}.{extension}"))).collect()
}

fn is_module_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension == *known))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// An absolute path without `.` or `..`, to compare with another.
fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in
        std::path::absolute(Path::new(".").join(path)).as_deref().unwrap_or(path).components()
    {
        match part {
            Component::ParentDir => _ = normal.pop(),
            _ => normal.push(part),
        }
    }
    normal
}
