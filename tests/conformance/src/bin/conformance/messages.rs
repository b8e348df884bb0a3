//! Samples our messages for rejected cases. Any error passes such a case, so the reasons need reading.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use shader_core::Diagnostics;

pub struct Sampler {
    per_file: usize,
    wordings_by_file: Mutex<HashMap<String, HashSet<String>>>,
}

impl Sampler {
    pub fn new(per_file: usize) -> Self {
        Self { per_file, wordings_by_file: Mutex::default() }
    }

    /// Prints the rejection if its wording is new to this file and the file has room.
    pub fn offer(&self, file: &str, id: &str, rejection: &Diagnostics) {
        if self.per_file == 0 {
            return;
        }
        let text = rejection.to_string();
        let wording = conformance::wording(text.lines().next().unwrap_or_default());
        let mut wordings_by_file = self.wordings_by_file.lock().expect("no holder panics");
        let wordings = wordings_by_file.entry(file.to_owned()).or_default();
        if wordings.len() < self.per_file && wordings.insert(wording) {
            println!("===== {id}\n{}\n", text.trim_end());
        }
    }
}
