//! Uniforms into blocks, and blocks that a pack writes out into the layout that the game fills.

use std::collections::BTreeSet;

use super::tree::{Tree, include};
use super::values::neutral;
use crate::game::{Block, Release};
use crate::glsl::Model;
use crate::glsl::model::{Declaration, Kind, Storage};
use crate::rewrite::Rewrite;

pub fn is_loose(global: &Declaration) -> bool {
    global.kind == Kind::Variable
        && global.storage == Storage::Uniform
        && global.shape.is_none()
        && !global.ty.contains("sampler")
}

/// The name of the include whose block holds the loose uniform `name` on `release`.
fn holder(release: &Release, name: &str) -> Option<&'static str> {
    let usual = ["dynamictransforms", "projection", "globals", "light", "fog"];
    let holds = |include: &&str| {
        let shader = release.shader(&format!("include/{include}.glsl"));
        shader.is_some_and(|shader| shader.blocks.iter().any(|block| block.member(name).is_some()))
    };
    usual.into_iter().find(holds)
}

/// Deletes each loose uniform that a block now holds, and imports the block where it is used.
pub fn gather(tree: &mut Tree) {
    let (release, mut imports) = (tree.release, BTreeSet::new());
    let copies = tree.shaders().into_iter().filter(|path| tree.is_games_include(path));
    for top in tree.stages().into_iter().chain(copies) {
        let closure = tree.closure(&top);
        let globals = closure.iter().flat_map(|path| tree.files[path].model.globals());
        for uniform in
            globals.filter(|global| is_loose(global) && tree.mentions(&closure, &global.name))
        {
            imports.extend(holder(release, &uniform.name).map(|name| (top.clone(), name)));
        }
    }
    tree.edit_all(|rewrite| {
        rewrite
            .remove_variables(|global| is_loose(global) && holder(release, &global.name).is_some());
    });
    // Each goes in above the one before.
    for (top, name) in imports.into_iter().rev() {
        tree.import(&top, name);
    }
    gather_lightmap(tree);
    settle_the_rest(tree);
}

/// The lightmap's block has no include, so each shader writes it out.
fn gather_lightmap(tree: &mut Tree) {
    let Some(block) = tree.release.block("LightmapInfo") else { return };
    for stage in tree.stages_called(tree.release, &["lightmap"]) {
        let closure = tree.closure(&stage);
        let is_member =
            |global: &Declaration| is_loose(global) && block.member(&global.name).is_some();
        if closure.iter().any(|path| tree.files[path].model.globals().any(is_member)) {
            tree.edit_each(&closure, |rewrite| rewrite.remove_variables(is_member));
            tree.edit(&stage, |rewrite| rewrite.insert_at_top(&format!("{block};")));
        }
    }
}

/// Nothing sets any other loose uniform, so each becomes a plain variable of the value that it had.
fn settle_the_rest(tree: &mut Tree) {
    tree.edit_all(|rewrite| {
        let model = rewrite.model;
        for uniform in model.globals().filter(|global| is_loose(global)) {
            if let Some(keyword) = model.qualifier(uniform, "uniform") {
                rewrite.remove(keyword..keyword + 1);
            }
            if uniform.value.is_none() && uniform.length.is_none() {
                rewrite.insert_after(uniform.token, format!(" = {}(0)", uniform.ty));
            }
        }
    });
}

fn is_like(model: &Model, written: &Declaration, block: &Block) -> bool {
    let members = written.children.iter().map(|&member| (&model[member].ty, &model[member].name));
    members.eq(block.members.iter().map(|member| (&member.ty, &member.name)))
}

/// Puts the game's import, or else its layout, in place of each block that a pack writes out.
pub fn refresh(tree: &mut Tree) {
    for block in tree.release.blocks() {
        let Some(old) = written_layout(tree, block).or(tree.previous.block(&block.name)) else {
            continue;
        };
        let importable =
            tree.release.includes().find(|include| include.block.as_ref() == Some(&block.name));
        // The game's transparency include imports `Projection`, and a second one would clash.
        let must_import = block.name == "Projection"
            && tree.release.loader.dialect != tree.previous.loader.dialect;
        if old == block && !must_import {
            continue;
        }
        replace_lost_members(tree, old, block);
        for path in tree.shaders() {
            let model = tree.files[&path].model.clone();
            let is_written =
                |global: &&Declaration| global.kind == Kind::Block && global.name == block.name;
            let written: Vec<&Declaration> = model.globals().filter(is_written).collect();
            let is_plain = |written: &&Declaration| {
                written.instance.is_none() && is_like(&model, written, old)
            };
            if let Some(games) = importable
                && include(&games.name) != path
                && !written.is_empty()
                && written.iter().all(is_plain)
            {
                tree.edit(&path, |rewrite| {
                    written.iter().for_each(|written| rewrite.remove(written.statement.clone()));
                });
                tree.import(&path, &games.name);
            } else {
                tree.edit(&path, |rewrite| {
                    written.iter().for_each(|written| lay_out(rewrite, written, block));
                });
            }
        }
    }
}

/// Another release's layout of `block`, if that is how the pack writes it out.
fn written_layout(tree: &Tree, block: &Block) -> Option<&'static Block> {
    let mut models = tree.files.values().map(|file| &file.model);
    models.find_map(|model| {
        let written =
            model.global(&block.name).filter(|written| !is_like(model, written, block))?;
        let mut layouts = Release::all().filter_map(|release| release.block(&block.name));
        layouts.find(|layout| is_like(model, written, layout))
    })
}

fn lay_out(rewrite: &mut Rewrite, written: &Declaration, block: &Block) {
    if !is_like(rewrite.model, written, block)
        && let Some(body) = written.body.clone()
    {
        let lines =
            block.members.iter().map(|member| format!("    {} {};\n", member.ty, member.name));
        rewrite.replace(body, format!("{{\n{}}}", lines.collect::<String>()));
    }
}

/// Puts a neutral value wherever a member that the block has lost is read.
fn replace_lost_members(tree: &mut Tree, old: &Block, new: &Block) {
    let release = tree.release;
    let moved = |name: &str| {
        new.name == "ChunkSection" && release.blocks().any(|block| block.member(name).is_some())
    };
    for member in &old.members {
        let name = &member.name;
        if new.member(name).is_some() || moved(name) {
            continue;
        }
        let is_member = |declared: &Declaration| {
            declared.kind == Kind::Member && declared.storage == Storage::Uniform
        };
        let has_own =
            |path: &String| tree.files[path].model.global(name).is_some_and(|own| !is_member(own));
        let closures = tree.stages().into_iter().map(|stage| tree.closure(&stage));
        let with_own: BTreeSet<String> =
            closures.filter(|closure| closure.iter().any(has_own)).flatten().collect();
        for path in tree.shaders().into_iter().filter(|path| !with_own.contains(path)) {
            let mut is_read = false;
            tree.edit(&path, |rewrite| {
                let model = rewrite.model;
                for reference in &model.references {
                    let token = reference.token;
                    let may_be_member =
                        reference.target.is_none_or(|target| is_member(&model[target]));
                    if model.word(token) == name && may_be_member {
                        // An instance's name and its dot go too.
                        let start = if model.word_before(token) == "." { token - 2 } else { token };
                        rewrite.replace(start..token + 1, neutral(name, &member.ty));
                        is_read = true;
                    }
                }
            });
            if is_read {
                let change = format!("`{}` has no `{name}`", new.name);
                let advice = "it was replaced by a fixed value: compare with the game's own shader";
                tree.flag(&path, &[name, &format!("lightmapInfo.{name}")], &change, advice);
            }
        }
    }
}

/// Renames a block's member, whether it is reached by an instance name or not.
pub fn rename_member(tree: &mut Tree, old: &str, new: &str) {
    tree.edit_all(|rewrite| {
        let model = rewrite.model;
        for token in model.tokens().filter(|&token| model.word(token) == old) {
            if model.definition(token).is_none_or(|declared| declared.storage == Storage::Uniform) {
                rewrite.replace_word(token, new);
            }
        }
    });
}
