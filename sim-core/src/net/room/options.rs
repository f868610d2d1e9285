//! What a room's host may choose.

use serde_json::Value;

use crate::math::{TICKS_PER_SECOND, Tick};
use crate::schema::{Kind, Missing, Record, SchemaError, conform_fields, from_json, to_json};
use crate::{Result, define_record};

fn between(min: f64, max: f64) -> Kind {
    Kind::Number { min: Some(min), max: Some(max), whole: false }
}

define_record! {
    pub struct RoomOptions {
        /// A page with another is refused.
        pub build_id: String,
        /// Counts those whose characters wait for them.
        pub max_players: u32 => Kind::integer(1, 4096),
        /// Connections that have no seat yet.
        pub max_waiting: u32 => Kind::integer(1, 4096),
        /// State frames a second. It must divide 60.
        pub send_rate: u32 => Kind::integer(1, 60),
        /// How long a dropped player's character waits for her.
        pub grace_seconds: f64 => between(0.0, 3600.0),
        /// How long a connection has to say hello and be authenticated.
        pub hello_seconds: f64 => between(0.1, 600.0),
        /// How long a page may send nothing before it counts as dropped.
        pub silence_seconds: f64 => between(1.0, 600.0),
        /// A page gets the entities within this many metres of her character. At 0 it gets them all.
        pub view_distance: f64 => between(0.0, 1e9),
        /// An entity leaves her view at this share beyond `viewDistance`.
        pub view_margin: f64 => between(0.0, 10.0),
        /// Tells each page which systems wrote her fields, for its mispredictions. It is for development.
        pub explain: bool,
    }
}

impl Default for RoomOptions {
    fn default() -> Self {
        Self {
            build_id: String::new(),
            max_players: 64,
            max_waiting: 128,
            send_rate: 20,
            grace_seconds: 30.0,
            hello_seconds: 5.0,
            silence_seconds: 10.0,
            view_distance: 0.0,
            view_margin: 0.1,
            explain: false,
        }
    }
}

impl RoomOptions {
    /// The defaults, with the fields that `given` names.
    pub fn read(given: Value) -> Result<Self> {
        let mut all = to_json(&Self::default());
        given.as_object().into_iter().flatten().for_each(|(name, value)| all[name] = value.clone());
        let options: Self =
            from_json("room", conform_fields("room", &Self::fields(), all, Missing::Refused)?)?;
        if !TICKS_PER_SECOND.is_multiple_of(options.send_rate) {
            let (place, wanted) =
                ("room.sendRate".into(), "a number that divides 60, such as 20 or 30".into());
            return Err(
                SchemaError::WrongValue { place, wanted, given: options.send_rate.to_string() }.into()
            );
        }
        Ok(options)
    }

    pub(super) fn send_interval(&self) -> Tick {
        TICKS_PER_SECOND / self.send_rate
    }
}
