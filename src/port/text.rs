//! The text shader, which has taken on the draws of several others.

use std::collections::{BTreeMap, BTreeSet};

use super::condition::Condition;
use super::survey::Site;
use super::tree::{Tree, core};
use crate::game::Stage;
use crate::glsl::model::Call;

const GRAYSCALE: &str = "IS_GRAYSCALE";
const IN_WORLD: &str = "AFFECTED_BY_FOG_AND_LIGHT";

pub fn tell_of_new_draws(tree: &mut Tree) {
    let find =
        |name| Stage::BOTH.into_iter().map(|stage| core(name, stage)).find(|path| tree.has(path));
    if let (Some(path), None) = (find("rendertype_text"), find("rendertype_text_see_through")) {
        let change = "`text` also draws the text that shows through walls, such as name tags";
        let advice =
            "if your effects should not show there, put them under `#ifndef IS_SEE_THROUGH`";
        tree.flag(&path, &[], change, advice);
    }
}

/// A font with no colours is in the red channel alone.
pub fn read_grayscale(tree: &mut Tree) {
    let mut readings = BTreeMap::<String, BTreeSet<usize>>::new();
    for linked in tree.survey().iter().filter(|linked| linked.flags.contains(GRAYSCALE)) {
        for Site { path, token } in linked.fragment.mentions(tree, "Sampler0") {
            readings.entry(path).or_default().insert(token);
        }
    }
    for (path, tokens) in readings {
        tree.edit(&path, |rewrite| {
            let model = rewrite.model;
            let is_reading = |call: &&Call| {
                matches!(
                    model.word(call.token),
                    "texture" | "textureLod" | "textureGrad" | "texelFetch"
                ) && tokens.contains(&(call.token + 2))
                    && model.word(call.tokens.end + 1) != "rrrr"
            };
            let red = |call: &Call| {
                (call.tokens.clone(), format!("{}.rrrr", model.source(call.tokens.clone())))
            };
            for (lines, otherwise) in
                rewrite.variants(model.calls.iter().filter(is_reading).map(red).collect())
            {
                Condition::unless(GRAYSCALE).keep(rewrite, lines, &otherwise);
            }
        });
    }
}

/// 26.4 has one define for text in the world, in place of two for text that is not.
pub fn define_lost_flags(tree: &mut Tree) {
    for stage in Stage::BOTH.map(|stage| core("text", stage)) {
        let closure = tree.closure(&stage);
        let mut origins = closure.iter().flat_map(|path| &tree.files[path].origins);
        let differs = origins.any(|origin| origin.name.contains("see_through"));
        if tree.mentions(&closure, "IS_GUI") || tree.mentions(&closure, "IS_SEE_THROUGH") {
            let lines = Condition::unless(IN_WORLD).around("#define IS_GUI");
            tree.edit(&stage, |rewrite| rewrite.insert_at_top(&lines));
            if differs {
                let change =
                    "text that shows through walls now runs the same code as the GUI's text";
                let advice =
                    "to tell the two apart, test `ProjMat[2][3] == 0.0`, which is true in the GUI";
                tree.flag(&stage, &["IS_SEE_THROUGH"], change, advice);
            }
        }
    }
}

pub fn define_new_flag(tree: &mut Tree) {
    for stage in Stage::BOTH.map(|stage| core("text", stage)) {
        if tree.mentions(&tree.closure(&stage), IN_WORLD) {
            let lines = format!(
                "#if !defined(IS_GUI) && !defined(IS_SEE_THROUGH)\n#define {IN_WORLD}\n#endif"
            );
            tree.edit(&stage, |rewrite| rewrite.insert_at_top(&lines));
        }
    }
}
