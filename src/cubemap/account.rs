//! What is said about a sky while it is read.

use super::Options;
use crate::Diagnostic;

#[derive(Default)]
pub struct Account {
    /// The parts of the summary.
    pub remarks: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

impl Account {
    /// Says what was read, which comes before all that was done to it.
    pub fn introduce(&mut self, what: String) {
        self.remarks.insert(0, what);
    }

    pub fn remark(&mut self, remark: impl Into<String>) {
        self.remarks.push(remark.into());
    }

    /// The size for faces whose own is `natural`, with a remark if that is another.
    pub fn choose_size(&mut self, natural: u32, options: &Options) -> u32 {
        let size = options.face_size.unwrap_or(natural.min(options.largest_face()));
        if size != natural {
            let way = if size < natural { "down" } else { "up" };
            let reason = if options.face_size.is_none() { " to fit in video memory" } else { "" };
            self.remark(format!("scaled faces {way} from {natural} to {size} px{reason}"));
        }
        size
    }
}
