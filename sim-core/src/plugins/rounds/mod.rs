//! Rounds: a world is ready, in play, won or lost, by a target, a clock or the game's own word.

mod error;
mod rules;
mod save;
mod systems;

use std::rc::Rc;

use serde_json::Value;

pub use error::RoundError;
pub use rules::{Level, Progress, RoundsOptions, TimeUp, is_level_unlocked};
pub use systems::{ChooseLevel, RestartRound, StartRound};

use super::agenda::NEVER;
use super::amounts;
use crate::command::DEFAULT_RATE;
use crate::math::{Tick, seconds_in, ticks_in};
use crate::schema::{Shared, from_json};
use crate::step::{Controlled, Plugin, require_plugin};
use crate::world::{Entity, World};
use crate::{Result, define_choice, define_record, define_trait};

const NAME: &str = "rounds";

define_choice! {
    pub enum RoundState {
        Ready,
        Playing,
        Won,
        Lost,
    }
}

define_trait! {
    /// The world's round. Its clock is kept as ticks, so one that is running sends nothing.
    pub struct Round("rounds.round", Everyone) {
        pub state: RoundState = RoundState::Ready,
        /// Why it ended: "target", "time", "downed", or the game's own word.
        pub reason: Shared<String> = Shared::default(),
        pub level: Shared<String> = Shared::default(),
        /// How many rounds have started.
        pub number: u32 = 0,
        pub score: f64 = 0.0,
        /// The score that wins, or 0 for none.
        pub target: f64 = 0.0,
        /// The length of its clock, or 0 for none.
        pub ticks: u32 = 0,
        pub started_at: u32 = 0,
        pub ended_at: u32 = 0,
    }
}

define_record! {
    /// On the world, as a round starts or restarts.
    pub struct RoundStarted("rounds.started") {
        pub level: String,
        pub number: u32,
    }
}

define_record! {
    /// On the world, as a round is won or lost.
    pub struct RoundEnded("rounds.ended") {
        pub won: bool,
        pub reason: String,
        pub level: String,
        pub score: f64,
        pub seconds: f64,
    }
}

pub fn rounds(options: Value) -> Result<Plugin> {
    let options: Rc<RoundsOptions> = Rc::new(from_json("rounds()", options)?);
    options.check()?;
    Ok(Plugin::engine(NAME, "Rounds that are won or lost, and levels that wins unlock.")
        .options(&*options)
        .save(save::save())
        .owns::<Round>()
        .owns::<Progress>()
        .emits::<RoundStarted>()
        .emits::<RoundEnded>()
        .command::<StartRound>(DEFAULT_RATE)
        .command::<RestartRound>(DEFAULT_RATE)
        .command::<ChooseLevel>(DEFAULT_RATE)
        .setup(move |world| {
            world.insert_resource(options.clone());
            world.set(Entity::WORLD, Round::ready(&options.level(options.first_level())?, 0)).map(|()| None)
        })
        .system(systems::requests_system())
        .system(systems::advance_system()))
}

impl Round {
    fn ready(level: &Level, number: u32) -> Self {
        let (target, ticks) =
            (level.target.unwrap_or(0.0), level.seconds.map_or(0, |it| ticks_in(it).max(1)));
        Self { level: level.name.clone().into(), number, target, ticks, ..Self::default() }
    }

    fn elapsed(&self, now: Tick) -> Tick {
        let until = match self.state {
            RoundState::Ready => 0,
            RoundState::Playing => now,
            RoundState::Won | RoundState::Lost => self.ended_at,
        };
        until.saturating_sub(self.started_at).min(if self.ticks == 0 { NEVER } else { self.ticks })
    }

    /// The seconds played, and those left on its clock: infinite with none.
    pub fn clock(&self, now: Tick) -> [f64; 2] {
        let elapsed = self.elapsed(now);
        [seconds_in(elapsed), if self.ticks == 0 { f64::INFINITY } else { seconds_in(self.ticks - elapsed) }]
    }
}

pub fn read_round(world: &World) -> Result<Round> {
    require_plugin(world, NAME)?;
    Ok(world.get(Entity::WORLD).unwrap_or_default())
}

/// Makes a level the next to be played, locked or not, and gives up any round in play.
pub fn ready_round(world: &mut World, level: Option<&str>) -> Result {
    let round = read_round(world)?;
    let level = RoundsOptions::of(world)?.level(level.unwrap_or(&round.level))?;
    if world.authoritative() { world.set(Entity::WORLD, Round::ready(&level, round.number)) } else { Ok(()) }
}

/// Starts a round afresh, on the level that is named or else the present one.
pub fn start_round(world: &mut World, level: Option<&str>) -> Result {
    ready_round(world, level)?;
    if !world.authoritative() {
        return Ok(());
    }
    let ready = read_round(world)?;
    let (number, started_at) = (ready.number.saturating_add(1), world.tick());
    world.emit(Entity::WORLD, &RoundStarted { level: ready.level.to_string(), number })?;
    world.set(Entity::WORLD, Round { state: RoundState::Playing, number, started_at, ..ready })
}

/// The round, if it is in play and this world judges it.
fn in_play(world: &World) -> Result<Option<Round>> {
    Ok(Some(read_round(world)?).filter(|round| round.state == RoundState::Playing && world.authoritative()))
}

/// Adds to the score of a round in play, which reaching the target wins.
pub fn add_score(world: &mut World, points: f64) -> Result {
    amounts::signed("addScore's points", points)?;
    let Some(round) = in_play(world)? else { return Ok(()) };
    let (score, target) = (round.score + points, round.target);
    world.set(Entity::WORLD, Round { score, ..round })?;
    if target > 0.0 && score >= target { end_round(world, true, "target").map(drop) } else { Ok(()) }
}

/// Wins or loses a round, and says whether one was in play.
pub fn end_round(world: &mut World, won: bool, reason: &str) -> Result<bool> {
    let Some(round) = in_play(world)? else { return Ok(false) };
    let (level, score, ended_at) = (round.level.to_string(), round.score, world.tick());
    let [seconds, _] = round.clock(ended_at);
    let state = if won { RoundState::Won } else { RoundState::Lost };
    world.emit(
        Entity::WORLD,
        &RoundEnded { won, reason: reason.into(), level: level.clone(), score, seconds },
    )?;
    world.set(Entity::WORLD, Round { state, reason: String::from(reason).into(), ended_at, ..round })?;
    if won && !level.is_empty() {
        let options = RoundsOptions::of(world)?;
        for holder in world.holders::<Controlled>().into_iter().chain([Entity::WORLD]) {
            rules::record_win(world, holder, &level, options.level_after(&level))?;
        }
    }
    Ok(true)
}
