//! The kinds of change between two releases, and how each is carried out.

use crate::port::programs::fold::{self, Folded};
use crate::port::programs::{self, json};
use crate::port::tree::{Tree, stem};
use crate::port::{blocks, phrase};

pub enum Change {
    /// A global, a macro or a pipeline's define has another name.
    Renames(&'static str, &'static str),
    /// So has a loose uniform that program JSON lists.
    RenamesUniform(&'static str, &'static str),
    /// So has a block's member.
    RenamesMember(&'static str, &'static str),
    /// A run of tokens is now written as another.
    Rewords(&'static str, &'static str),
    /// What the first program drew is now drawn by the second.
    Moves(&'static str, &'static str),
    /// Several programs become one.
    Folds(&'static str, &'static [Folded]),
    /// One program becomes several.
    Unfolds(&'static str, &'static [Folded]),
    /// Something that loads, and may now do otherwise.
    Needs(Review),
    Run(fn(&mut Tree)),
}

/// What only a person can judge.
pub struct Review {
    /// The programs that it touches, by their names before the change. Empty for all.
    pub programs: &'static [&'static str],
    /// What gives it away in their code. Empty if overriding them is enough.
    pub phrases: &'static [&'static str],
    /// What changed in the game.
    pub change: &'static str,
    /// What to try.
    pub advice: &'static str,
}

impl Change {
    pub fn apply(&self, tree: &mut Tree) {
        match *self {
            Self::Renames(old, new) => tree.edit_all(|rewrite| rewrite.rename(old, new)),
            Self::RenamesUniform(old, new) => json::rename_uniform(tree, old, new),
            Self::RenamesMember(old, new) => blocks::rename_member(tree, old, new),
            Self::Rewords(old, new) => tree.edit_all(|rewrite| {
                for tokens in phrase::find(rewrite.model, old) {
                    match new {
                        "" => rewrite.remove(tokens),
                        _ => rewrite.replace(tokens, new),
                    }
                }
            }),
            Self::Moves(old, new) => programs::copy(tree, old, new),
            Self::Folds(target, programs) => fold::fold_programs(tree, target, programs),
            Self::Unfolds(source, programs) => fold::unfold(tree, source, programs),
            Self::Needs(ref review) => review.apply(tree),
            Self::Run(run) => run(tree),
        }
    }
}

impl Review {
    fn apply(&self, tree: &mut Tree) {
        let holds_one = |tree: &Tree, path: &String| {
            !phrase::uses(&tree.files[path].model, self.phrases).is_empty()
        };
        let mut paths = tree.shaders();
        if !self.phrases.is_empty() {
            paths.retain(|path| holds_one(tree, path));
        }
        if !self.programs.is_empty() && !paths.is_empty() {
            let stages = tree.stages_called(tree.previous, self.programs);
            if self.phrases.is_empty() {
                // One stage of a program stands for both.
                paths = stages.into_iter().collect();
                paths.dedup_by(|one, other| stem(one) == stem(other));
            } else {
                let used: Vec<String> =
                    stages.iter().flat_map(|stage| tree.closure(stage)).collect();
                paths.retain(|path| used.contains(path));
            }
        }
        for path in paths {
            tree.flag(&path, self.phrases, self.change, self.advice);
        }
    }
}
