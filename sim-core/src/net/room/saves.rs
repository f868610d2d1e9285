//! What a host that loads saves asks of its room.

use super::{ConnectionId, Room};
use crate::Result;
use crate::net::Dismissal;
use crate::world::World;

impl Room {
    /// Starts a connection's time to be answered afresh, as it is her save that she waits for.
    pub fn prolong(&mut self, id: ConnectionId) {
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.heard_at = self.steps;
        }
    }

    /// Dismisses a connection whose save cannot be opened, or with `passing` cannot be reached.
    pub fn refuse_save(&mut self, id: ConnectionId, passing: bool, cause: &str) {
        self.dismiss(id, if passing { Dismissal::SaveUnavailable } else { Dismissal::SaveRefused }, cause);
    }

    pub fn seats(&self, player_id: &str) -> bool {
        self.seats.iter().any(|seat| seat.player_id == player_id)
    }

    /// Removes a player whose save another room has asked for.
    pub fn hand_over(&mut self, world: &mut World, player_id: &str) -> Result {
        let Some(seat) = self.seats.iter().find(|seat| seat.player_id == player_id) else { return Ok(()) };
        let (link, character) = (seat.link.as_ref().map(|link| link.connection), seat.character);
        link.into_iter().for_each(|connection| self.dismiss(connection, Dismissal::Replaced, ""));
        character.map_or(Ok(()), |her| self.remove_player(world, her, ""))
    }
}
