//! The tree of modules, and the files that each may be in. Nothing here reads a file.

use super::LinkOptions;
use super::table::Table;
use super::unit::UnitId;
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
    /// For a module without a parent: its folder, or its one file.
    root: PathBuf,
    pub contents: Contents,
    children: Table<ModuleId>,
}

#[derive(Clone, Copy)]
pub enum Contents {
    NotLoaded,
    NoFile,
    Unreadable,
    Unit(UnitId),
}

impl Tree {
    pub fn new(options: &LinkOptions, root: &Path) -> Tree {
        let mut tree = Tree { modules: Vec::new(), packages: Vec::new() };
        tree.add("package", None, options.package_root.as_deref().unwrap_or(folder_of(root)));
        for (name, path) in options.packages.iter().rev() {
            let module = tree.add(name, None, path);
            tree.packages.push((name.clone(), module));
        }
        tree
    }

    fn add(&mut self, name: &str, parent: Option<ModuleId>, root: &Path) -> ModuleId {
        let id = self.modules.len();
        self.modules.push(Module {
            name: name.to_owned(),
            parent,
            package: parent.map_or(id, |parent| self.modules[parent].package),
            root: root.to_owned(),
            contents: Contents::NotLoaded,
            children: Table::default(),
        });
        id
    }

    /// The child of a module. Every name has one, though it may have no file.
    pub fn child(&mut self, parent: ModuleId, name: &str) -> ModuleId {
        let next = self.modules.len();
        let known = self.modules[parent].children.claim(name, next);
        known.unwrap_or_else(|| self.add(name, Some(parent), Path::new("")))
    }

    /// The module of a file that is given by its path: the root shader or an include.
    pub fn place(&mut self, path: &Path) -> ModuleId {
        let (folder, root) = (folder_of(path), self.folder(OWN_PACKAGE));
        let mut parent = OWN_PACKAGE;
        if folder.as_os_str() != root.as_os_str() {
            if let Ok(steps) = normal(folder).strip_prefix(normal(&root)) {
                steps.iter().for_each(|step| parent = self.child(parent, &step.to_string_lossy()));
            } else {
                // Outside the package, `super::` still reaches the files beside it.
                parent = self.add("super", None, folder);
                self.modules[parent].package = OWN_PACKAGE;
            }
        }
        let name = if is_module_file(path) { path.file_stem() } else { path.file_name() };
        self.child(parent, &name.unwrap_or_default().to_string_lossy())
    }

    /// Where the files of a module's children are.
    fn folder(&self, module: ModuleId) -> PathBuf {
        match &self.modules[module] {
            Module { parent: Some(parent), name, .. } => self.folder(*parent).join(name),
            Module { root, .. } if is_module_file(root) => root.with_extension(""),
            Module { root, .. } => root.clone(),
        }
    }

    /// The files that a module may be in, the preferred one first.
    pub fn candidates(&self, module: ModuleId) -> Vec<PathBuf> {
        let Module { ref name, parent, package, ref root, .. } = self.modules[module];
        if let Some(parent) = parent {
            return files_named(&self.folder(parent), name);
        } else if package != module {
            return Vec::new();
        } else if is_module_file(root) {
            return vec![root.clone()];
        }
        let mut candidates = files_named(root, "package");
        // Libraries often use this name. Among a program's own shaders it is an ordinary file.
        if module != OWN_PACKAGE {
            candidates.extend(files_named(root, "lib"));
        }
        if let Some(name) = root.file_name() {
            candidates.extend(files_named(folder_of(root), &name.to_string_lossy()));
        }
        candidates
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
