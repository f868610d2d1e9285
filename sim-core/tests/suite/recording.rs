//! The recording's format, and a native room's playback.

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use sim_core::Result;
use sim_core::codec::BitWriter;
use sim_core::command::{CommandId, Ticket};
use sim_core::plugins::characters::characters;
use sim_core::plugins::create_world;
use sim_core::random::Seed;
use sim_core::recording::{Context, Cue, Deed, Entry, Playback, Recorder, perform, record_tick};
use sim_core::step::{Controls, WorldOptions, hash_world, step};
use sim_core::world::{Side, World};

fn deed() -> impl Strategy<Value = Deed> {
    let slot = || prop_oneof![0..3u32, any::<u32>()];
    let axis = || prop_oneof![Just(0.0), -9f32..9.0];
    let controls = ([axis(), axis(), axis(), axis()], any::<bool>(), 0..1u64 << 52, 0..4u32).prop_map(
        |([move_x, move_z, yaw, pitch], jump, held, pressed)| Controls {
            move_x,
            move_z,
            yaw,
            pitch,
            jump,
            held: held as f64,
            pressed: pressed.into(),
        },
    );
    prop_oneof![
        ".{0,9}".prop_map(|player_id| Deed::Join { player_id }),
        slot().prop_map(|slot| Deed::Leave { slot }),
        (slot(), any::<bool>()).prop_map(|(slot, connected)| Deed::Connect { slot, connected }),
        (slot(), controls, 0.0..1e9).prop_map(|(slot, controls, view_tick)| Deed::Steer {
            slot,
            controls,
            view_tick
        }),
        (any::<[u32; 5]>(), ".{0,9}", -1e9..1e9).prop_map(
            |([slot, id, origin, serial, sent_on], text, view_tick)| {
                let (payload, ticket) = (json!({ "text": text, "at": view_tick }), Ticket { origin, serial });
                Deed::Command { slot, id: CommandId(id), payload, ticket, sent_on, view_tick }
            }
        ),
    ]
}

fn entry() -> impl Strategy<Value = Entry> {
    prop_oneof![
        5 => deed().prop_map(Entry::Deed),
        1 => prop_oneof![Just(Entry::Tick), Just(Entry::Look)],
        1 => any::<(Option<u32>, bool)>().prop_map(|(hash, last)| Entry::Check { hash, last }),
        1 => any::<(bool, bool, String)>().prop_map(|(event, native, schema)| Entry::Declare { event, native, schema }),
        1 => any::<(u32, u32, [u64; 3])>().prop_map(|(table, slot, lanes)| Entry::Row { table, slot, lanes: lanes.into() }),
        3 => ("[ab]", "[xé]?", any::<bool>()).prop_map(|(name, arguments, in_loop)| Entry::Call { name, arguments, in_loop }),
        1 => any::<(u32, u32)>().prop_map(|(callback, count)| Entry::Enter { callback, count }),
        1 => (-1e9..1e9).prop_map(Entry::Return),
    ]
}

fn room(seed: Seed) -> World {
    let options = WorldOptions { side: Side::Room, seed, scene_seed: None };
    create_world([characters(json!({})).unwrap()], options).unwrap()
}

/// Twenty ticks in four blocks, and the hash after each tick.
fn record() -> (Vec<u8>, Vec<String>) {
    let (world, mut bytes, mut hashes) = (&mut room(Seed([3; 32])), Vec::new(), Vec::new());
    let recorder = Recorder::start(world, "", 1).unwrap();
    let slot = perform(world, Deed::Join { player_id: "her".into() }).unwrap().unwrap().slot();
    for tick in 1..=20 {
        let controls = Controls { move_x: 1.0 / tick as f32, ..Controls::default() };
        perform(world, Deed::Steer { slot, controls, view_tick: tick.into() }).unwrap();
        record_tick(world, &mut step).unwrap();
        hashes.push(hash_world(world));
        if tick % 6 == 0 {
            bytes.extend(recorder.borrow_mut().take());
        }
    }
    recorder.borrow_mut().finish(world);
    bytes.extend(recorder.borrow_mut().take());
    (bytes, hashes)
}

/// The hashes, and the cue that it stopped on.
fn play(bytes: &[u8], piece: usize) -> Result<(Vec<String>, Cue)> {
    let (playback, mut pieces, mut hashes) =
        (RefCell::new(Playback::default()), bytes.chunks(piece), Vec::new());
    let world = &mut room(Seed([3; 32]));
    loop {
        match (Playback::play(&playback, world)?, &mut pieces) {
            (Cue::Ticked, _) => hashes.push(hash_world(world)),
            (Cue::Hungry, pieces) if pieces.len() > 0 => playback.borrow_mut().feed(pieces.next().unwrap()),
            (cue, _) => return Ok((hashes, cue)),
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn entries_are_read_back_across_blocks(blocks in prop::collection::vec(prop::collection::vec(entry(), 0..20), 1..4)) {
        let (mut writer, mut reader) = (Context::default(), Context::default());
        for entries in blocks {
            let mut out = BitWriter::default();
            entries.iter().for_each(|entry| writer.write(entry, &mut out));
            Context::finish(&mut out);
            prop_assert_eq!(reader.read_all(&out.to_bytes()), Ok(entries));
        }
    }

    #[test]
    fn any_bytes_are_entries_or_an_error(block in prop::collection::vec(any::<u8>(), 0..200)) {
        let entries = Context::default().read_all(&block).unwrap_or_default();
        prop_assert!(entries.len() <= 2 * block.len());
    }

    #[test]
    fn a_recording_plays_in_any_pieces_up_to_a_cut_and_never_past_damage(
        piece in 1..5000usize,
        at: prop::sample::Index,
        mask in 1..=255u8,
    ) {
        let (mut bytes, hashes) = record();
        prop_assert_eq!(play(&bytes, piece), Ok((hashes.clone(), Cue::End)));
        // Most of the file is its header, so every other case aims at its last blocks.
        let at = if mask % 2 == 0 { at.index(bytes.len()) } else { bytes.len() - 1 - at.index(400) };
        let (played, cue) = play(&bytes[..at], piece).unwrap();
        prop_assert!(cue == Cue::Hungry && hashes.starts_with(&played));
        bytes[at] ^= mask;
        let code = play(&bytes, piece).unwrap_err().code;
        prop_assert!(["not-a-recording", "recording-too-new", "recording-damaged"].contains(&code), "{code}");
    }
}
