//! What a round is played for: the plugin's options, and its levels.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{NAME, RoundError};
use crate::plugins::amounts;
use crate::schema::Shared;
use crate::step::require_plugin;
use crate::world::{Entity, World};
use crate::{Result, crossing, define_choice, define_trait};

define_choice! {
    pub enum TimeUp {
        Lose,
        Win,
    }
}

crossing! {
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields, rename_all = "camelCase")]
    pub struct RoundsOptions {
        /// The score that wins.
        pub target: Option<f64>,
        /// How long a round lasts.
        pub seconds: Option<f64>,
        /// What the end of the clock brings: a loss if there is a target, and a win if there is none.
        pub time_up: Option<TimeUp>,
        /// Pickups of this currency count towards the score.
        pub currency: Option<String>,
        /// The round is lost once every player is down.
        pub lose_when_all_down: bool,
        /// The first round starts as soon as there is a player.
        pub auto_start: bool,
        /// Any player may restart a round that others are playing.
        pub restart_in_play: bool,
        #[cfg_attr(feature = "typescript", tsify(type = "readonly Level[]"))]
        pub levels: Vec<Level>,
    }
}

crossing! {
    /// What it leaves out comes from the plugin's options.
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields, rename_all = "camelCase")]
    pub struct Level {
        pub name: String,
        #[serde(default)]
        pub target: Option<f64>,
        #[serde(default)]
        pub seconds: Option<f64>,
        #[serde(default)]
        pub time_up: Option<TimeUp>,
        /// The game's own.
        #[serde(default)]
        #[cfg_attr(feature = "typescript", tsify(type = "unknown"))]
        pub data: Value,
    }
}

define_trait! {
    /// The levels that wins have opened, by name. The world has it, and each player who was there.
    pub struct Progress("rounds.progress", Everyone) {
        pub unlocked: Shared<Vec<String>> = Shared::default(),
        pub won: Shared<Vec<String>> = Shared::default(),
    }
}

impl RoundsOptions {
    pub(super) fn of(world: &World) -> Result<Rc<Self>> {
        require_plugin(world, NAME)?;
        Ok(world.find_resource::<Rc<Self>>().map(|options| options.borrow().clone()).unwrap_or_default())
    }

    pub(super) fn check(&self) -> Result {
        let goals = self.levels.iter().map(|level| (level.target, level.seconds));
        for (target, seconds) in goals.chain([(self.target, self.seconds)]) {
            for (place, goal) in [("a round's target", target), ("a round's seconds", seconds)] {
                if amounts::amount(place, goal.unwrap_or(1.0))? == 0.0 {
                    return Err(RoundError::EmptyGoal { place }.into());
                }
            }
        }
        Ok(())
    }

    /// A level with every gap filled. A game with no levels has one, with no name.
    pub(super) fn level(&self, name: &str) -> Result<Level> {
        let unnamed = Level::default();
        let found = self.levels.iter().find(|level| level.name == name);
        let Some(level) = found.or((self.levels.is_empty() && name.is_empty()).then_some(&unnamed)) else {
            let names: Vec<_> = self.levels.iter().map(|level| level.name.as_str()).collect();
            let known = match names.is_empty() {
                true => "pass defineLevels(…) to rounds({ levels })".into(),
                false => format!("choose from {}", names.join(", ")),
            };
            return Err(RoundError::UnknownLevel { name: name.into(), known }.into());
        };
        let (target, seconds) = (level.target.or(self.target), level.seconds.or(self.seconds));
        let time_up = level.time_up.or(self.time_up).or(target.is_none().then_some(TimeUp::Win));
        Ok(Level { name: name.into(), target, seconds, time_up, data: Value::Null })
    }

    pub(super) fn first_level(&self) -> &str {
        self.levels.first().map_or("", |level| &level.name)
    }

    pub(super) fn level_after(&self, name: &str) -> Option<&str> {
        self.levels.iter().map(|level| level.name.as_str()).skip_while(|each| *each != name).nth(1)
    }
}

/// Whether a player may choose a level: the first, one that she has opened, or one that this world has.
pub fn is_level_unlocked(world: &World, player: Entity, name: &str) -> Result<bool> {
    let options = RoundsOptions::of(world)?;
    options.level(name)?;
    let opened =
        |holder| world.get::<Progress>(holder).is_some_and(|it| it.unlocked.iter().any(|each| each == name));
    Ok(name == options.first_level() || opened(player) || opened(Entity::WORLD))
}

pub(super) fn record_win(world: &mut World, holder: Entity, level: &str, next: Option<&str>) -> Result {
    let with = |list: &Shared<Vec<String>>, name: Option<&str>| {
        let new = name.filter(|name| list.iter().all(|each| each != name));
        list.iter().cloned().chain(new.map(String::from)).collect::<Vec<_>>().into()
    };
    let Progress { unlocked, won } = world.get(holder).unwrap_or_default();
    let unlocked = with(&with(&unlocked, Some(level)), next);
    world.set(holder, Progress { unlocked, won: with(&won, Some(level)) })
}
