//! The streamed state: what both sides remember of it, and how its changes become bits.
//!
//! The room keeps one [`Ledger`] that all pages share, so a change is encoded once for each send. Each
//! page keeps the rows of it that are in its view. A second, exact ledger holds her own traits.

mod catalogue;
mod layout;
mod ledger;
mod row;
mod shadow;
mod slots;
mod writes;

pub use catalogue::{Catalogue, Sheet};
pub use layout::Layout;
pub use ledger::{Ledger, Patch, Source};
pub use row::{Parcel, SentRow};
pub use shadow::Shadow;
pub use slots::{BySlot, read_slots, write_slots};
pub use writes::{Write, Writes, differing_fields};
