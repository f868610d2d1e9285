//! The limits that no option changes.

use crate::math::{TICKS_PER_SECOND, Tick};

/// The largest frame that a page may send.
pub const MAX_FRAME_BYTES: usize = 64 * 1024;
/// The largest payload of one command, as JSON.
pub const MAX_COMMAND_BYTES: usize = 60 * 1024;
/// The most commands that a page may have unanswered.
pub const MAX_PENDING_COMMANDS: usize = 256;
/// The frames that a page may send in a second. Each kilobyte, and each four commands, count as one more.
pub const FRAMES_PER_SECOND: u32 = 240;
/// How many it may send at once, as it does when a stalled link clears.
pub const FRAME_BURST: u32 = 1200;
/// The bytes of changes that a page may leave unacknowledged. Past it, the room waits and sends afresh.
pub const MAX_UNACKNOWLEDGED_BYTES: usize = 256 * 1024;
/// The bytes of events and outcomes that a room keeps for one player.
pub const MAX_NOTICE_BYTES: usize = 8 * 1024 * 1024;
/// The events that a page keeps while it is not advanced. It drops the oldest.
pub const MAX_WAITING_EVENTS: usize = 65_536;

/// How long a player's last input repeats when no other comes.
pub const REPEAT_TICKS: Tick = 15;
/// How far ahead of the room an input or a command may wait.
pub const MAX_LEAD_TICKS: Tick = 2 * TICKS_PER_SECOND;
/// How far behind the room a command may be dated, for its rate.
pub const MAX_BACKDATE_TICKS: Tick = 10 * TICKS_PER_SECOND;
/// The presses that may wait for their turn. The oldest is dropped.
pub const MAX_WAITING_PRESSES: usize = 64;
/// The most ticks that a page steps in one frame. Further behind, it skips to the present.
pub const MAX_CATCH_UP_TICKS: Tick = 15;
/// The most ticks that a page remembers, replays or extrapolates.
pub const MAX_REPLAY_TICKS: Tick = 10 * TICKS_PER_SECOND;
/// How long a page that is being advanced waits for a frame before it connects again.
pub const PAGE_SILENCE_TICKS: Tick = 5 * TICKS_PER_SECOND;
/// The last tick that a frame can name, after 414 days.
pub const LAST_TICK: Tick = Tick::MAX / 2;
