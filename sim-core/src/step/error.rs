use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum StepError {
    #[error("{name} {verb} off in this world: add {written} to plugins in src/game.ts")]
    PluginOff { name: String, verb: &'static str, written: String },
    #[error(
        "world.{call}() cannot be called from inside {inside}: call it from the code that drives the world"
    )]
    NestedStep { call: &'static str, inside: String },
    #[error(
        "world.{call}() cannot be called on the world of a room or a page, which keep their own time: step the \
         room, or start another"
    )]
    Networked { call: &'static str },
    #[error("this world is destroyed: make another with createGameWorld")]
    WorldDestroyed,
    #[error(
        "this engine has nothing named {name}: use one version of stepwell, and the wasm file that came with it"
    )]
    NotInEngine { name: String },
    #[error(
        "these plugins declare {count} input actions, and a world holds {limit}: send the rest as commands"
    )]
    TooManyActions { count: usize, limit: usize },
    #[error(
        "{system} is predicted, and a page cannot know the room's random numbers: draw from random(character), \
         which rewinds with her"
    )]
    RandomInPrediction { system: String },
    #[error(
        "random(entity) needs a player's character, and on a page her own: use random(world) for the rest"
    )]
    NoLuck,
    #[error("the input's {field} needs finite numbers")]
    BadInput { field: &'static str },
    #[error(
        "sendInput needs a player's character, and on a page her own: use the one that placeCharacter gave"
    )]
    NotControlled,
}

impl Fault for StepError {}
