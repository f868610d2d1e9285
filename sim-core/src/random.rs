//! Seeded random numbers. A derived seed says nothing about the seed that it came from.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::hash::Digest;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seed(pub [u8; 32]);

impl Seed {
    /// The seed that an author names by a number.
    pub fn from_number(number: f64) -> Self {
        Self(ChaCha8Rng::seed_from_u64((number + 0.0).to_bits()).get_seed())
    }

    /// An independent seed for `purpose`.
    pub fn derive(self, purpose: &[u8]) -> Self {
        let mut source = ChaCha8Rng::from_seed(self.0);
        source.set_stream(xxh3_64(purpose) | 1); // Stream 0 is what `Stream` draws from.
        let mut derived = Self::default();
        source.fill_bytes(&mut derived.0);
        derived
    }
}

/// A sequence of numbers in [0, 1).
#[derive(Clone, Debug)]
pub struct Stream(ChaCha8Rng);

impl Stream {
    pub fn new(seed: Seed) -> Self {
        Self(ChaCha8Rng::from_seed(seed.0))
    }

    pub fn seed(&self) -> Seed {
        Seed(self.0.get_seed())
    }

    pub fn draw(&mut self) -> f64 {
        unit(self.0.next_u64())
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.bytes(&self.0.get_seed());
        digest.number(self.0.get_word_pos() as u64);
    }
}

/// The `count`th number under `key`, for a sequence whose whole state is those two fields of a trait.
pub fn draw_counted(key: f64, count: u32) -> f64 {
    unit(xxh3_64_with_seed(&count.to_le_bytes(), key.to_bits()))
}

fn unit(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1u64 << 53) as f64
}
