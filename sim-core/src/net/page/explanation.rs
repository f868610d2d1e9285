//! Why the room disagreed with her page.

use std::collections::VecDeque;

use serde::Serialize;

use super::snapshot::{Predicted, Snapshot};
use crate::math::Tick;
use crate::net::protocol::limits::MAX_REPLAY_TICKS;
use crate::net::state::{Sheet, Write, Writes, differing_fields};
use crate::schema::{Cell, Value};
use crate::step::Schedule;
use crate::world::World;

/// One of her fields that the room had otherwise than her page.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Misprediction {
    /// The room's tick that was compared. The two parted after the one that was compared before.
    pub tick: Tick,
    pub r#trait: String,
    /// Empty if only one side has the trait. The values are then whole, or null.
    pub field: String,
    pub predicted: Value,
    pub actual: Value,
    /// The systems that changed it between those two ticks, on either side, in step order.
    pub systems: Vec<String>,
    /// Those that did so in the room. A room tells them if its `explain` is on.
    pub room_systems: Vec<String>,
    pub message: String,
}

#[derive(Default)]
pub struct Explainer {
    writes: Writes,
    /// The page's own writes on the ticks that the room has not settled.
    unsettled: VecDeque<(Tick, Write)>,
    /// Both sides' writes since the last comparison, the page's first.
    compared: [Vec<Write>; 2],
    pub found: Vec<Misprediction>,
}

impl Explainer {
    /// Call it before a tick's first system, and after each.
    pub fn follow(&mut self, world: &World, sheets: &[Sheet], system: Option<usize>) {
        let (Some(her), now) = (world.predicted(), world.tick()) else { return };
        if system.is_none() {
            while self.unsettled.pop_back_if(|(tick, _)| *tick >= now).is_some() {}
            while self.unsettled.pop_front_if(|(tick, _)| now - *tick > MAX_REPLAY_TICKS).is_some() {}
        }
        self.writes.follow(world, her, sheets, system);
        self.unsettled.extend(self.writes.seen.drain(..).map(|write| (now, write)));
    }

    /// The room's frame of `tick` has come, with its writes since the last.
    pub fn settle(&mut self, tick: Tick, in_room: Vec<Write>) {
        let settled = std::iter::from_fn(|| self.unsettled.pop_front_if(|(written, _)| *written <= tick));
        self.compared = [settled.map(|(_, write)| write).collect(), in_room];
    }

    pub fn explain(
        &mut self,
        schedule: &Schedule,
        sheets: &[Sheet],
        predicted: &Predicted,
        tick: Tick,
        [guess, truth]: [&Snapshot; 2],
    ) {
        for (index, sheet) in sheets.iter().enumerate() {
            let rows = [guess.row(index), truth.row(index)];
            for place in differing_fields(sheet, rows[0], rows[1]) {
                let field = sheet.schema.spans().nth(place);
                if !predicted.covers(index, field.as_ref().map(|(_, span)| span.start)) {
                    continue;
                }
                let value = |row: &[Cell]| match &field {
                    Some((field, span)) => field.json(&row[span.clone()]),
                    None => sheet.schema.json(row),
                };
                let [predicted, actual] = rows.map(|row| row.map(value).unwrap_or_default());
                let writers = |sides: &[Vec<Write>]| -> Vec<String> {
                    // Adding a trait gives every field its value.
                    let wrote = |system| {
                        let is_it = |write: &Write| {
                            (write.sheet as usize, write.system as usize) == (index, system)
                                && [place, sheet.schema.fields.len()].contains(&(write.field as usize))
                        };
                        sides.iter().flatten().any(is_it)
                    };
                    let systems = schedule.systems.iter().enumerate().filter(|(at, _)| wrote(*at));
                    systems.map(|(_, system)| system.name.to_string()).collect()
                };
                let (on_page, room_systems) = (writers(&self.compared[..1]), writers(&self.compared[1..]));
                let by = |systems: &[String]| match systems {
                    [] => String::new(),
                    _ => format!(", written by {}", systems.join(" and ")),
                };
                let (r#trait, field) = (
                    sheet.schema.name.clone(),
                    field.map(|(field, _)| field.name.clone()).unwrap_or_default(),
                );
                let message = format!(
                    "on tick {tick} her {}{}{field} was {predicted} on the page{}; the room had {actual}{}",
                    r#trait,
                    if field.is_empty() { "" } else { "." },
                    by(&on_page),
                    by(&room_systems),
                );
                let systems = writers(&self.compared);
                self.found.push(Misprediction {
                    tick,
                    r#trait,
                    field,
                    predicted,
                    actual,
                    systems,
                    room_systems,
                    message,
                });
            }
        }
    }
}
