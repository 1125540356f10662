//! Every release: its names, its resource and data formats, its loader, its recipe and its sky.

use std::cmp::Ordering;

use super::{Format, Release, loaders, recipe, sky};

#[rustfmt::skip]
static RELEASES: [Release; 23] = [
    Release::new(&["1.17", "1.17.1"], Format::new(7, 0), Format::new(7, 0), &loaders::V1_17, &recipe::V1_17, sky::V1_17),
    Release::new(&["1.18"], Format::new(8, 0), Format::new(8, 0), &loaders::V1_17, &recipe::V1_17, sky::V1_18),
    Release::new(&["1.18.1"], Format::new(8, 0), Format::new(8, 0), &loaders::V1_17, &recipe::V1_18_1, sky::V1_18),
    Release::new(&["1.18.2"], Format::new(8, 0), Format::new(9, 0), &loaders::V1_17, &recipe::V1_18_1, sky::V1_18_2),
    Release::new(&["1.19", "1.19.1", "1.19.2"], Format::new(9, 0), Format::new(10, 0), &loaders::V1_19, &recipe::V1_18_1, sky::V1_18_2),
    Release::new(&["1.19.3"], Format::new(12, 0), Format::new(10, 0), &loaders::V1_19, &recipe::V1_18_1, sky::V1_18_2),
    Release::new(&["1.19.4"], Format::new(13, 0), Format::new(12, 0), &loaders::V1_19, &recipe::V1_18_1, sky::V1_18_2),
    Release::new(&["1.20", "1.20.1"], Format::new(15, 0), Format::new(15, 0), &loaders::V1_19, &recipe::V1_18_1, sky::V1_18_2),
    Release::new(&["1.20.2"], Format::new(18, 0), Format::new(18, 0), &loaders::V1_20_2, &recipe::V1_18_1, sky::V1_18_2),
    Release::new(&["1.20.3", "1.20.4"], Format::new(22, 0), Format::new(26, 0), &loaders::V1_20_3, &recipe::V1_18_1, sky::V1_18_2),
    Release::new(&["1.20.5", "1.20.6"], Format::new(32, 0), Format::new(41, 0), &loaders::V1_20_5, &recipe::V1_20_5, sky::V1_18_2),
    Release::new(&["1.21", "1.21.1"], Format::new(34, 0), Format::new(48, 0), &loaders::V1_21, &recipe::V1_20_5, sky::V1_21),
    Release::new(&["1.21.2", "1.21.3"], Format::new(42, 0), Format::new(57, 0), &loaders::V1_21_2, &recipe::V1_21_2, sky::V1_21_2),
    Release::new(&["1.21.4"], Format::new(46, 0), Format::new(61, 0), &loaders::V1_21_4, &recipe::V1_21_4, sky::V1_21_4),
    Release::new(&["1.21.5"], Format::new(55, 0), Format::new(71, 0), &loaders::V1_21_5, &recipe::V1_21_5, sky::V1_21_5),
    Release::new(&["1.21.6"], Format::new(63, 0), Format::new(80, 0), &loaders::V1_21_6, &recipe::V1_21_6, sky::V1_21_6),
    Release::new(&["1.21.7", "1.21.8"], Format::new(64, 0), Format::new(81, 0), &loaders::V1_21_6, &recipe::V1_21_6, sky::V1_21_6),
    Release::new(&["1.21.9", "1.21.10"], Format::new(69, 0), Format::new(88, 0), &loaders::V1_21_9, &recipe::V1_21_9, sky::V1_21_6),
    Release::new(&["1.21.11"], Format::new(75, 0), Format::new(94, 1), &loaders::V1_21_11, &recipe::V1_21_11, sky::V1_21_11),
    Release::new(&["26.1", "26.1.1", "26.1.2"], Format::new(84, 0), Format::new(101, 1), &loaders::V26_1, &recipe::V26_1, sky::V26_1),
    Release::new(&["26.2"], Format::new(88, 0), Format::new(107, 1), &loaders::V26_2, &recipe::V26_1, sky::V26_2),
    Release::new(&["26.3"], Format::new(97, 1), Format::new(121, 0), &loaders::V26_3, &recipe::V26_1, sky::V26_3),
    Release::new(&["26.4"], Format::new(104, 0), Format::new(128, 2), &loaders::V26_3, &recipe::V26_4, sky::V26_4).provisionally(),
];

impl Release {
    /// Every release, oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = &'static Self> + Clone {
        RELEASES.iter()
    }

    /// The releases that one pack serves with nothing at its root, oldest first.
    pub fn served_by_default() -> impl DoubleEndedIterator<Item = &'static Self> + Clone {
        Self::all().filter(|release| release.loader.meta.reads_overlays)
    }

    pub fn oldest() -> &'static Self {
        &RELEASES[0]
    }

    pub fn newest() -> &'static Self {
        &RELEASES[RELEASES.len() - 1]
    }

    pub fn previous(&self) -> Option<&'static Self> {
        RELEASES.get(self.index().checked_sub(1)?)
    }

    pub fn next(&self) -> Option<&'static Self> {
        RELEASES.get(self.index() + 1)
    }

    /// Its place in [`Self::all`].
    pub fn index(&self) -> usize {
        Self::all().take_while(|release| !std::ptr::eq(*release, self)).count()
    }
}

impl PartialOrd for Release {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Release {
    fn cmp(&self, other: &Self) -> Ordering {
        self.index().cmp(&other.index())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats_never_fall_from_one_release_to_the_next() {
        assert!(Release::all().is_sorted_by_key(|release| release.resource_format));
        assert!(Release::all().is_sorted_by_key(|release| release.data_format));
    }
}
