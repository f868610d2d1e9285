//! What players ask of a round, and what ends one.

use super::{Round, RoundError, RoundState, RoundsOptions, TimeUp};
use super::{add_score, end_round, in_play, is_level_unlocked, read_round, ready_round, start_round};
use crate::command::{self, Command};
use crate::compose::{Phase, RunContext};
use crate::plugins::behaviours::PickedUp;
use crate::plugins::vitals::is_standing;
use crate::schema::{Kind, Named, from_json};
use crate::step::{Controlled, System};
use crate::world::World;
use crate::{Result, define_record};

define_record! {
    /// Starts a round, unless one is in play. After a win it is on the next level.
    pub struct StartRound("rounds.start") {}
}

define_record! {
    /// Starts the same level again. In play, only a player who is alone may, unless `restartInPlay` is set.
    pub struct RestartRound("rounds.restart") {}
}

define_record! {
    /// Between rounds, makes an unlocked level the next to be played.
    pub struct ChooseLevel("rounds.chooseLevel") {
        pub level: String => Kind::Text { max_length: Some(200) },
    }
}

pub fn requests_system() -> System {
    System::new(Phase::Rules, "takeRequests", take_requests)
        .describe("Takes each player's start, restart and choice of level.")
        .answers("start")
        .answers("restart")
        .answers("chooseLevel")
}

pub fn advance_system() -> System {
    System::new(Phase::Rules, "advance", advance)
        .describe("Scores the round in play, and ends it at its target or when its clock runs out.")
        .runs_on(RunContext::Both)
}

fn take_requests(world: &mut World) -> Result {
    for (name, command) in
        command::read_named(world, &[StartRound::NAME, RestartRound::NAME, ChooseLevel::NAME])?
    {
        let ticket = command.ticket;
        if let Err(refusal) = obey(world, name, command) {
            command::refuse(world, ticket, refusal.message);
        }
    }
    Ok(())
}

fn obey(world: &mut World, name: &str, Command { sender, payload, .. }: Command) -> Result {
    let (options, Round { state, level, .. }) = (RoundsOptions::of(world)?, read_round(world)?);
    let may_interrupt = options.restart_in_play || world.holders::<Controlled>().len() <= 1;
    match (name, state) {
        (RestartRound::NAME, RoundState::Ready) => Err(RoundError::NothingToRestart.into()),
        (RestartRound::NAME, _) if state != RoundState::Playing || may_interrupt => start_round(world, None),
        (_, RoundState::Playing) => Err(RoundError::RoundInPlay.into()),
        (StartRound::NAME, RoundState::Won) => start_round(world, options.level_after(&level)),
        (StartRound::NAME, _) => start_round(world, None),
        _ => {
            let ChooseLevel { level } = from_json(name, payload)?;
            match is_level_unlocked(world, sender, &level)? {
                true => ready_round(world, Some(&level)),
                false => Err(RoundError::LevelLocked { name: level }.into()),
            }
        }
    }
}

fn advance(world: &mut World) -> Result {
    if !world.authoritative() {
        return Ok(());
    }
    let (options, Round { state, number, .. }) = (RoundsOptions::of(world)?, read_round(world)?);
    if options.auto_start
        && (state, number) == (RoundState::Ready, 0)
        && !world.holders::<Controlled>().is_empty()
    {
        start_round(world, None)?;
    }
    if let Some(scored) = &options.currency {
        for (_, PickedUp { currency, amount, .. }) in world.read_events()? {
            if currency == *scored {
                add_score(world, amount)?;
            }
        }
    }
    let Some(round) = in_play(world)? else { return Ok(()) };
    // Those who lost the last round are still down until the game's systems have heard that this one started.
    let counts_downed = options.lose_when_all_down && round.elapsed(world.tick()) > 1;
    let players = if counts_downed { world.holders::<Controlled>() } else { Vec::new() };
    let (won, reason) = if round.target > 0.0 && round.score >= round.target {
        (true, "target")
    } else if !players.is_empty() && !players.iter().any(|player| is_standing(world, *player)) {
        (false, "downed")
    } else if round.ticks > 0 && round.elapsed(world.tick()) >= round.ticks {
        (options.level(&round.level).is_ok_and(|level| level.time_up == Some(TimeUp::Win)), "time")
    } else {
        return Ok(());
    };
    end_round(world, won, reason).map(drop)
}
