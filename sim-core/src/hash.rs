//! The one hash of state and content: XXH3, over little-endian bytes.

use std::io::{self, Write};

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

#[derive(Default)]
pub struct Digest(Xxh3Default);

impl Digest {
    /// The hash of a value's JSON, which is never built in memory.
    pub fn of_json(value: &(impl Serialize + ?Sized)) -> u64 {
        let mut digest = Self::default();
        serde_json::to_writer(&mut digest, value)
            .expect("engine values have text keys, and a digest takes all");
        digest.finish()
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    pub fn number(&mut self, number: u64) {
        self.bytes(&number.to_le_bytes());
    }

    /// Hashes the length too, so that two texts cannot trade letters.
    pub fn text(&mut self, text: &str) {
        self.number(text.len() as u64);
        self.bytes(text.as_bytes());
    }

    pub fn finish(&self) -> u64 {
        self.0.digest()
    }
}

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
