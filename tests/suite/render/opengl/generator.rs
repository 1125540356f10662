//! Seeded choices among templates, in which a capital letter stands for more generated text.

use skywright::game::sky::JavaRandom;

pub trait Generator {
    fn random(&mut self) -> &mut JavaRandom;

    /// The text for a word of a template, unless that is to stay as it is.
    fn expand(&mut self, word: &str, depth: u32) -> Option<String>;

    fn below(&mut self, count: usize) -> usize {
        (self.random().double() * count as f64) as usize
    }

    fn one_of(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }

    /// Fills in one of `templates`.
    fn fill(&mut self, templates: &[&'static str], depth: u32) -> String {
        let mut text = String::new();
        for piece in
            self.one_of(templates).split_inclusive(|letter: char| !letter.is_alphanumeric())
        {
            let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
            text += self.expand(word, depth).as_deref().unwrap_or(word);
            text += &piece[word.len()..];
        }
        text
    }
}
