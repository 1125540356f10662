//! GLSL as shaderc wants it spelt, where a driver let more pass.

use std::collections::BTreeSet;

use super::tree::{Tree, stem};
use super::{imports, includes};
use crate::game::{Dialect, Stage};
use crate::glsl::Model;
use crate::glsl::model::{DirectiveKind, Kind, Storage, Tokens};
use crate::rewrite::{Rewrite, SEPARATE_OBJECTS};

/// Plain names to some OpenGL drivers, and reserved words to shaderc.
const RESERVED: [&str; 12] = [
    "active",
    "common",
    "filter",
    "half",
    "input",
    "output",
    "sampler",
    "samplerShadow",
    "texture1D",
    "texture2D",
    "texture3D",
    "textureCube",
];

/// Functions that some drivers keep, and what core GLSL calls them.
const LEGACY_FUNCTIONS: [[&str; 2]; 6] = [
    ["texture2D", "texture"],
    ["texture2DLod", "textureLod"],
    ["texture2DProj", "textureProj"],
    ["texture3D", "texture"],
    ["textureCube", "texture"],
    ["textureCubeLod", "textureLod"],
];

/// glslang declares `gl_BaseVertexARB` only from this version on.
const DRAW_PARAMETERS_VERSION: u32 = 440;

/// The game writes a pipeline's defines after line 1, whatever that holds.
pub fn put_version_first(tree: &mut Tree) {
    tree.edit_each(&tree.stages(), |rewrite| {
        let model = rewrite.model;
        let version = model.directives_of(DirectiveKind::Version).next();
        if let Some(version) = version.filter(|version| model.line(version.tokens.start) > 0) {
            rewrite.insert_at_start(model.source(version.tokens.clone()));
            rewrite.remove(version.tokens.clone());
        }
    });
}

/// Mends what drivers take and shaderc refuses.
pub fn suit_shaderc(tree: &mut Tree) {
    for path in tree.shaders() {
        let file = &tree.files[&path];
        let joined = join_lines(file.text().trim_start_matches('\u{feff}'));
        if joined != file.text() {
            tree.files.insert(path, file.with_text(joined));
        }
    }
    for [old, new] in LEGACY_FUNCTIONS {
        tree.edit_users_of(old, |rewrite| {
            rewrite.model.calls_of(old).for_each(|call| rewrite.replace_word(call.token, new));
        });
    }
    tree.edit_all(|rewrite| {
        let model = rewrite.model;
        let is_in_import = |token| {
            model.directive_at(token).is_some_and(|line| line.kind == DirectiveKind::Import)
        };
        for token in model.tokens().filter(|&token| !is_in_import(token)) {
            let word = model.word(token);
            if RESERVED.contains(&word) {
                rewrite.replace_word(token, format!("own_{word}"));
            } else if let Some(digits) = word.strip_suffix(['f', 'F'])
                && digits.parse::<u32>().is_ok()
            {
                rewrite.replace_word(token, format!("{digits}.0"));
            }
        }
        remove_stray_semicolons(rewrite);
    });
    hoist_extensions(tree);
    for stage in tree.stages() {
        if tree.mentions(&tree.closure(&stage), "gl_BaseVertexARB") {
            tree.edit(&stage, |rewrite| rewrite.raise_version(DRAW_PARAMETERS_VERSION));
        }
    }
}

/// The `#extension` lines that no `#if` holds.
pub fn plain_extensions(model: &Model) -> Vec<Tokens> {
    let lines = model.directives_of(DirectiveKind::Extension).map(|line| line.tokens.clone());
    lines.filter(|line| !model.is_conditional(line.start)).collect()
}

/// An `#extension` has to come before all code, and so before the imports that a port adds.
fn hoist_extensions(tree: &mut Tree) {
    let mut includes = Vec::new();
    for stage in tree.stages() {
        let imported = tree.closure(&stage).split_off(1);
        let mut lines = BTreeSet::new();
        for path in &imported {
            let model = &tree.files[path].model;
            for line in plain_extensions(model) {
                lines.insert(model.source(line).to_owned());
            }
        }
        tree.edit(&stage, |rewrite| {
            lines.iter().for_each(|line| rewrite.insert_after_version(line))
        });
        includes.extend(imported.into_iter().filter(|path| Stage::of_path(path).is_none()));
    }
    tree.edit_each(&includes, |rewrite| {
        plain_extensions(rewrite.model).into_iter().for_each(|line| rewrite.remove(line));
    });
}

/// shaderc takes a `\` at the end of a line only from GLSL 420.
fn join_lines(text: &str) -> String {
    if !text.contains('\\') {
        return text.to_owned();
    }
    let model = Model::new(text);
    let gap = |token: usize| {
        let lines = model.gap_before(token).split_inclusive('\n');
        let mend = |line: &str| match line.trim_end_matches(['\r', '\n']).strip_suffix('\\') {
            Some(start) if start.contains("//") => {
                format!("{}{}", start.trim_end_matches('\\'), &line[start.len() + 1..])
            }
            Some(start) if line.ends_with('\n') => start.to_owned(),
            _ => line.to_owned(),
        };
        lines.map(mend).collect::<String>()
    };
    (0..=model.tokens().end).flat_map(|token| [gap(token), model.word(token).to_owned()]).collect()
}

/// A `;` after a function's `}`, or after a declaration's own, is GLSL only from 460.
fn remove_stray_semicolons(rewrite: &mut Rewrite) {
    let model = rewrite.model;
    let is_statement =
        |kind| matches!(kind, Kind::Function | Kind::Variable | Kind::Block | Kind::Struct);
    for global in model.globals().filter(|global| is_statement(global.kind)) {
        let is_sure = global.kind != Kind::Variable || global.storage != Storage::Plain;
        let after =
            (global.statement.end..).take_while(|&token| is_sure && model.word(token) == ";");
        after.for_each(|token| rewrite.remove(token..token + 1));
    }
}

/// From `#moj_import` to `#include`. Locations come later, once the varyings are settled.
pub fn to_include(tree: &mut Tree) {
    imports::make_absolute(tree);
    for stage in tree.stages() {
        // `#moj_import` raised the stage's version to the highest among its imports.
        let versions =
            tree.closure(&stage).into_iter().filter_map(|path| tree.files[&path].model.version());
        let version = versions.fold(tree.release.loader.glsl_version, u32::max);
        tree.edit(&stage, |rewrite| {
            let model = rewrite.model;
            // This also drops a profile, such as `compatibility`, which shaderc refuses.
            match model.directives_of(DirectiveKind::Version).next() {
                Some(old) => rewrite.replace(old.arguments(), version.to_string()),
                None => rewrite.insert_at_start(&format!("#version {version}")),
            }
            let mut extensions = model.directives_of(DirectiveKind::Extension);
            if !extensions.any(|line| model.word(line.arguments().start) == SEPARATE_OBJECTS) {
                rewrite.insert_after_version(&format!("#extension {SEPARATE_OBJECTS} : require"));
            }
        });
    }
    includes::add_guards(tree);
    tree.edit_all(|rewrite| {
        for import in rewrite.model.imports() {
            rewrite.replace(
                import.tokens.start..import.tokens.start + 2,
                Dialect::Include.directive(),
            );
        }
        rewrite.rename("gl_VertexID", "gl_VertexIndex");
        rewrite.rename("gl_InstanceID", "gl_InstanceIndex");
    });
}

/// From `#include` back to `#moj_import`, which expands only the first import of each file, even
/// one in an arm that is not compiled.
pub fn to_moj_import(tree: &mut Tree) {
    let loader = tree.release.loader;
    tree.edit_all(|rewrite| rewrite.spell_as_before_include(loader));
    put_version_first(tree);
    for stage in tree.stages() {
        let edges = tree.edges(&stage);
        let mut at_risk = Vec::new();
        for edge in &edges {
            let is_conditional = tree.files[&edge.from].model.is_conditional(edge.token);
            let is_repeated = edges.iter().filter(|other| other.to == edge.to).count() > 1;
            if is_conditional && is_repeated && tree.is_games_include(&edge.to) {
                at_risk.push(&edge.to);
            }
        }
        for path in at_risk {
            tree.import(&stage, stem(path));
        }
    }
}
