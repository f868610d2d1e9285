use super::Phase;
use crate::error::Fault;

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum ComposeError {
    #[error(
        "two different plugins are named {name:?} ({first}; and {second}): keep one in plugins in src/game.ts, \
         or rename one"
    )]
    DuplicatePlugin { name: String, first: String, second: String },
    #[error("{first} and {second} both register the {what} {name:?}: rename it in one of them")]
    Clash { what: &'static str, name: String, first: String, second: String },
    #[error("{needs}: add {missing} to plugins in src/game.ts")]
    MissingPlugin { needs: String, missing: String },
    #[error(
        "plugins require each other in a circle, {chain}: drop one `requires`, and let the two meet through \
         traits and events"
    )]
    RequiresCycle { chain: String },
    #[error(
        "{system} is ordered against {anchor}, but {plugin} is not among this game's plugins [{list}]: add \
         {plugin} to plugins in src/game.ts, or wrap the anchor in anchorIfPresent(…)"
    )]
    AnchorPluginOff { system: String, anchor: String, plugin: String, list: String },
    #[error("{system} is ordered against {anchor}, but {plugin} has no such system: it has [{known}]")]
    UnknownAnchor { system: String, anchor: String, plugin: String, known: String },
    #[error(
        "{system}, in the {phase} phase, is ordered against {anchor}, in the {anchor_phase} phase: anchor to \
         a system of its own phase, or move it"
    )]
    AnchorInOtherPhase { system: String, phase: Phase, anchor: String, anchor_phase: Phase },
    #[error(
        "systems of the {phase} phase must each run before the next, in a circle, {chain}: drop one anchor"
    )]
    AnchorCycle { phase: Phase, chain: String },
}

impl Fault for ComposeError {}
