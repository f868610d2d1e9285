//! A world's random numbers: the room's own, the scene's that every page shares, and each character's.

use std::collections::BTreeMap;

use super::StepError;
use crate::hash::Digest;
use crate::random::{Seed, Stream, draw_counted};
use crate::world::{Entity, World};
use crate::{Result, define_trait};

define_trait! {
    /// A character's own random numbers. They are state, so they rewind with her.
    #[derive(Copy)]
    pub struct Luck("core.luck", Owner) {
        pub key: f64 = 0.0,
        pub draws: u32 = 0,
    }
}

impl Luck {
    pub(super) fn deal(world: &mut World, character: Entity) -> Self {
        let seed = world.resource::<Randomness>().borrow().seed;
        let seed = seed.derive(b"luck").derive(&world.id(character).0.to_le_bytes());
        Self { key: Stream::new(seed).draw(), draws: 0 }
    }
}

#[derive(Default)]
pub struct Randomness {
    seed: Seed,
    scene_seed: Seed,
    /// How many scenes are being built, one inside another.
    building: u32,
    /// By whether it is a scene's, and by the name of the fork. The main streams have no name.
    streams: [BTreeMap<String, Stream>; 2],
}

impl Randomness {
    pub(super) fn new(seed: Seed, scene_seed: Option<Seed>) -> Self {
        let scene_seed = scene_seed.unwrap_or_else(|| seed.derive(b"scene"));
        // Made now, so that drawing from a main stream never allocates.
        let streams = [seed, scene_seed].map(|seed| BTreeMap::from([(String::new(), Stream::new(seed))]));
        Self { seed, scene_seed, building: 0, streams }
    }

    /// Whoever has it can foresee the room's numbers.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Safe to hand to a page.
    pub fn scene_seed(&self) -> Seed {
        self.scene_seed
    }

    pub fn is_building(&self) -> bool {
        self.building > 0
    }

    pub(super) fn set_building(&mut self, building: bool) {
        self.building = self.building.saturating_add_signed(if building { 1 } else { -1 });
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.bytes(&self.seed.0);
        for (fork, stream) in self.streams.iter().flatten() {
            digest.text(fork);
            stream.digest(digest);
        }
    }

    fn draw(&mut self, fork: &str) -> f64 {
        let seed = if self.is_building() { self.scene_seed } else { self.seed };
        let streams = &mut self.streams[usize::from(self.building > 0)];
        match streams.get_mut(fork) {
            Some(stream) => stream.draw(),
            None => streams
                .entry(fork.into())
                .or_insert(Stream::new(seed.derive(b"fork").derive(fork.as_bytes())))
                .draw(),
        }
    }
}

/// The next number in [0, 1) of the world's stream called `fork`; the main one is `""`. Drawing from
/// one stream never moves another.
pub fn random(world: &mut World, fork: &str) -> Result<f64> {
    if let Some(system) = world.running().filter(|system| system.predicted) {
        return Err(StepError::RandomInPrediction { system: system.name.to_string() }.into());
    }
    Ok(world.resource::<Randomness>().borrow_mut().draw(fork))
}

/// A character's next number in [0, 1), which her page can predict.
pub fn random_of(world: &mut World, character: Entity) -> Result<f64> {
    let Luck { key, draws } = world.get(character).ok_or(StepError::NoLuck)?;
    world.set(character, Luck { key, draws: draws.wrapping_add(1) })?;
    Ok(draw_counted(key, draws))
}
