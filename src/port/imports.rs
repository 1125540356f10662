//! What each shader imports, and edits to that.

use std::collections::{BTreeMap, BTreeSet};

use super::file::File;
use super::tree::{Tree, games_file, include, stem};
use crate::game::{Dialect, Release, Stage};
use crate::glsl::import_path;
use crate::glsl::model::{Import, Kind, Storage};
use crate::pack::Id;
use crate::rewrite::{Rewrite, free_name};

/// One import, and the file that it leads to.
pub struct Edge {
    pub from: String,
    /// The first token of the directive.
    pub token: usize,
    pub to: String,
}

/// The line that imports the include at `path`.
pub fn directive(release: &Release, path: &str) -> String {
    let loader = release.loader;
    let id = Id::of_file(path, "shaders/include/", "").map(|id| {
        if loader.imports.take_namespaces {
            format!("{}:{}", id.namespace, id.path)
        } else {
            id.path
        }
    });
    format!("{} <{}>", loader.dialect.directive(), id.unwrap_or_default())
}

/// The path that `import` names, where a relative one starts from beside the file at `beside`.
pub fn target(import: &Import, beside: Option<&str>) -> Option<String> {
    match beside {
        Some(beside) if import.is_quoted => {
            import_path(import.path, true, beside, Release::oldest().loader)
        }
        _ => import_path(import.path, false, "", Release::newest().loader),
    }
}

impl Tree {
    /// Every import that the file at `top` leads to, in any `#if` arm.
    pub fn edges(&self, top: &str) -> Vec<Edge> {
        let (mut edges, mut seen) = (Vec::new(), BTreeSet::from([top.to_owned()]));
        let mut pending = vec![(top.to_owned(), top.to_owned())];
        while let Some((from, beside)) = pending.pop() {
            let Some(file) = self.files.get(&from) else { continue };
            for import in file.model.imports() {
                let is_relative = file.model.word(import.tokens.start + 1) == "moj_import";
                let Some(to) = target(&import, is_relative.then_some(&beside)) else { continue };
                if seen.insert(to.clone()) {
                    // Within an import by id, quotes start from the stage file's folder again.
                    let base = if import.is_quoted { &to } else { top };
                    pending.push((to.clone(), base.to_owned()));
                }
                edges.push(Edge { from: from.clone(), token: import.tokens.start, to });
            }
        }
        edges
    }

    /// `top` and the pack's files that it imports, or nothing if the pack has no such file.
    pub fn closure(&self, top: &str) -> Vec<String> {
        let imported: BTreeSet<String> = self.edges(top).into_iter().map(|edge| edge.to).collect();
        let mut paths = vec![top.to_owned()];
        paths.extend(imported.into_iter().filter(|path| path != top));
        paths.retain(|path| self.has(path));
        paths
    }

    /// The shaders in which `name` means a function or macro of the pack's, and not the game's.
    pub fn with_own(&self, name: &str) -> BTreeSet<String> {
        let defines = |path: &String| {
            let global = self.files[path].model.global(name);
            global.is_some_and(|global| matches!(global.kind, Kind::Function | Kind::Macro))
                && !self.is_games_include(path)
        };
        let closures = self.shaders().into_iter().map(|path| self.closure(&path));
        closures.filter(|closure| closure.iter().any(defines)).flatten().collect()
    }

    /// Edits the shaders in which `name` means the game's function.
    pub fn edit_users_of(&mut self, name: &str, edit: impl Fn(&mut Rewrite)) {
        let mut paths = self.shaders();
        paths.retain(|path| self.files[path].model.mentions(name).next().is_some());
        if !paths.is_empty() {
            let own = self.with_own(name);
            paths.retain(|path| !own.contains(path) && !self.is_games_include(path));
            self.edit_each(&paths, edit);
        }
    }

    /// Has the file at `top` import the game's include `name` before all else, unless it does so
    /// already outside any `#if`.
    pub fn import(&mut self, top: &str, name: &str) {
        self.import_path(top, &include(name));
    }

    pub fn import_path(&mut self, top: &str, path: &str) {
        let Some(file) = self.files.get(top) else { return };
        let edges: Vec<Edge> = self.edges(top).into_iter().filter(|edge| edge.to == path).collect();
        let is_early = |edge: &Edge| {
            edge.from == top
                && edge.token < file.model.first_code()
                && !file.model.is_conditional(edge.token)
        };
        if top == path || edges.iter().any(is_early) {
            return;
        }
        if edges.is_empty() && self.is_games_include(path) {
            self.make_room(top, &offered(self.release, stem(path)));
        }
        let line = directive(self.release, path);
        self.edit(top, |rewrite| {
            rewrite.insert_at_top(&line);
            remove_imports(rewrite, path);
        });
    }

    /// Moves every import of the game's include `name` to the top of the stage files, where each
    /// can be guarded or replaced for that stage's pipelines alone.
    pub fn hoist(&mut self, name: &str) {
        let path = include(name);
        let mut holders = BTreeSet::new();
        for stage in self.stages() {
            let edges = self.edges(&stage).into_iter();
            let within = |edge: &Edge| edge.from != stage && !self.is_games_include(&edge.from);
            let nested: Vec<Edge> = edges.filter(|edge| edge.to == path && within(edge)).collect();
            if !nested.is_empty() {
                self.import(&stage, name);
                holders.extend(nested.into_iter().map(|edge| edge.from));
            }
        }
        holders.retain(|holder| Stage::of_path(holder).is_none());
        self.edit_each(&Vec::from_iter(holders), |rewrite| remove_imports(rewrite, &path));
    }

    /// Renames what `top` and its imports declare under any of `names`, which the game now takes.
    pub fn make_room(&mut self, top: &str, names: &BTreeSet<String>) {
        let is_own = |tree: &Self, path: &String, name: &str| {
            let mut globals = tree.files[path].model.globals();
            !tree.is_games_include(path)
                && globals.any(|global| {
                    global.name == name
                        && global.storage != Storage::Uniform
                        && global.kind != Kind::Block
                })
        };
        let closure = self.closure(top);
        for name in names {
            let holders: Vec<&String> =
                closure.iter().filter(|path| is_own(self, path, name)).collect();
            if holders.is_empty() {
                continue;
            }
            let closures = self.shaders().into_iter().map(|path| self.closure(&path));
            let sharing =
                closures.filter(|other| holders.iter().any(|holder| other.contains(holder)));
            let mut paths = Vec::from_iter(sharing.flatten().collect::<BTreeSet<_>>());
            paths.retain(|path| !self.is_games_include(path));
            self.edit_each(&paths, |rewrite| rewrite.rename(name, &format!("own_{name}")));
        }
    }

    /// `path` or, if that is taken, the like of it with a number.
    pub fn free_path(&self, path: &str) -> String {
        let (start, extension) = path.rsplit_once('.').unwrap_or((path, ""));
        let whole = |start: &str| format!("{start}.{extension}");
        let is_taken = |path: &str| self.has(path) || self.is_games_include(path);
        whole(&free_name(start, "_", |start| !is_taken(&whole(start))))
    }

    /// Points each import of a path in `moved` at its new place.
    pub fn redirect(&mut self, paths: &[String], moved: &BTreeMap<String, String>) {
        let release = self.release;
        self.edit_each(paths, |rewrite| {
            for import in rewrite.model.imports() {
                if let Some(new) = target(&import, None).and_then(|old| moved.get(&old)) {
                    rewrite.replace(import.tokens, directive(release, new));
                }
            }
        });
    }
}

pub fn remove_imports(rewrite: &mut Rewrite, path: &str) {
    for import in rewrite.model.imports() {
        if target(&import, None).is_some_and(|imported| imported == path) {
            rewrite.remove(import.tokens);
        }
    }
}

/// The names that the game's include `name` declares, with those of the includes that it imports.
pub fn offered(release: &Release, name: &str) -> BTreeSet<String> {
    let (mut names, mut pending, mut seen) = (BTreeSet::new(), vec![name], BTreeSet::new());
    while let Some(name) = pending.pop() {
        if !seen.insert(name) {
            continue;
        }
        let Some(shader) = release.shader(&format!("include/{name}.glsl")) else { continue };
        pending.extend(shader.imports.iter().map(|import| import.item.as_str()));
        names.extend(shader.functions.iter().map(|function| function.item.name.clone()));
        // The transparency phases' `fragColor` never meets a shader's own.
        let variables = shader.variables().filter(|variable| variable.name != "fragColor");
        names.extend(variables.map(|variable| variable.name.clone()));
        let members = shader.blocks.iter().flat_map(|block| &block.members);
        names.extend(members.map(|member| member.name.clone()));
    }
    names
}

/// Turns every relative import into one by id, so that stage files can move. What is imported gets
/// a place below `include/` and the ending `.glsl`, which is all that 26.3 can import.
pub fn make_absolute(tree: &mut Tree) {
    let mut edges: BTreeMap<String, BTreeMap<usize, String>> = BTreeMap::new();
    let games_includes = tree.shaders().into_iter().filter(|path| tree.is_games_include(path));
    for top in tree.stages().into_iter().chain(games_includes) {
        for Edge { from, token, to } in tree.edges(&top) {
            edges.entry(from).or_default().entry(token).or_insert(to);
        }
    }
    let mut homes: BTreeMap<String, String> = BTreeMap::new();
    for path in edges.values().flat_map(BTreeMap::values) {
        if tree.has(path) && !homes.contains_key(path) && home(path) != *path {
            let free = tree.free_path(&home(path));
            tree.files.insert(free.clone(), File::new(""));
            homes.insert(path.clone(), free);
        }
    }
    let release = tree.release;
    for (from, targets) in &edges {
        tree.edit(from, |rewrite| {
            for import in rewrite.model.imports() {
                let Some(to) = targets.get(&import.tokens.start) else { continue };
                let new = homes.get(to).unwrap_or(to);
                if (import.is_quoted || new != to) && new.contains("/shaders/include/") {
                    rewrite.replace(import.tokens, directive(release, new));
                }
            }
        });
    }
    for (old, new) in homes {
        tree.files.insert(new, tree.files[&old].clone());
        if Stage::of_path(&old).is_none() || old.contains("/shaders/include/") {
            tree.files.remove(&old);
        }
    }
}

/// Where the imported file at `path` belongs.
fn home(path: &str) -> String {
    let (namespace, below) = path.split_once("/shaders/").unwrap_or_default();
    let below = below.strip_prefix("include/").unwrap_or(below);
    let name = match below.rsplit_once('.') {
        Some((name, "glsl")) => name.to_owned(),
        _ => below.replace('.', "_"),
    };
    format!("{namespace}/shaders/include/{name}.glsl")
}

/// Moves an include of the pack's own out of the way where the game now has one of that name.
pub fn yield_to_new_includes(tree: &mut Tree) {
    for path in tree.shaders() {
        if tree.is_games_include(&path) && games_file(tree.previous, &path).is_none() {
            let new = tree.free_path(&include(&format!("own_{}", stem(&path))));
            move_include(tree, &path, &new);
        }
    }
}

/// Moves the include at `old` to `new`, and has all that imports it follow.
pub fn move_include(tree: &mut Tree, old: &str, new: &str) {
    if tree.previous.loader.dialect == Dialect::MojImport {
        make_absolute(tree);
    }
    if let Some(file) = tree.files.remove(old) {
        tree.files.insert(new.to_owned(), file);
        tree.redirect(&tree.shaders(), &BTreeMap::from([(old.to_owned(), new.to_owned())]));
    }
}
