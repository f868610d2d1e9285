//! What a room does with frames that no honest page sends.

use proptest::prelude::*;
use sim_core::net::limits::{FRAME_BURST, MAX_FRAME_BYTES};
use sim_core::net::{ConnectionId, Dismissal, Hello, Output, Report, RoomOptions, SentCommand, Upstream};
use sim_core::step::{Controlled, Controls, hash_world};
use sim_core::world::Transform;

use super::rig::{Picks, Rig, Way, garble};

/// A room with one honest page.
fn rig(options: RoomOptions) -> Rig {
    let mut rig = Rig::new(options);
    rig.join();
    run(&mut rig, 12);
    rig
}

fn run(rig: &mut Rig, ticks: u32) {
    (0..ticks).for_each(|_| rig.step(&mut |_, _| {}).unwrap());
}

/// Sends a frame, and gives the reason if its connection is closed for it.
fn send(rig: &mut Rig, id: ConnectionId, frame: &[u8]) -> Option<Dismissal> {
    rig.room.receive(&mut rig.world, id, frame).unwrap();
    closed(rig)
}

fn closed(rig: &mut Rig) -> Option<Dismissal> {
    rig.room
        .take_output()
        .into_iter()
        .find_map(|output| if let Output::Close(_, reason) = output { Some(reason) } else { None })
}

fn frame(report: Report) -> Vec<u8> {
    Upstream::Report(report).write(Controls::default())
}

fn hello(resume: Option<([u8; 16], u32)>) -> Vec<u8> {
    Upstream::Hello(Hello { resume, ..Hello::default() }).write(Controls::default())
}

/// A seated connection with no page behind it.
fn seat(rig: &mut Rig) -> ConnectionId {
    rig.deliver(&mut |_, _| {}).unwrap();
    let id = rig.room.connect();
    assert_eq!([send(rig, id, &hello(None)), send(rig, id, &frame(Report::default()))], [None, None]);
    id
}

fn command(serial: u32, tick: u32, id: u32, payload: &str) -> SentCommand {
    SentCommand { serial, tick, view_lag: 0, id, payload: payload.into() }
}

fn picks(rig: &Rig, id: ConnectionId) -> Vec<u32> {
    let her = rig.room.character_on(&rig.world, id).unwrap();
    rig.world.get::<Picks>(her).unwrap_or_default().slots.to_vec()
}

#[test]
fn m6_a_bad_frame_is_refused_with_a_reason_and_changes_nothing() {
    let rig = &mut rig(RoomOptions::default());
    let commands = vec![command(0, 0, rig.pick_id().0, r#"{"slot":1}"#)];
    let walk = Controls { move_x: 1.0, ..Controls::default() };
    let good = frame(Report { commands, inputs: vec![walk; 3], ..Report::default() });
    let mut bad: Vec<_> = (0..good.len()).map(|cut| (good[..cut].to_vec(), Dismissal::BadFrame)).collect();
    bad.extend([
        ([&good[..], &[0]].concat(), Dismissal::BadFrame),
        (vec![2; MAX_FRAME_BYTES + 1], Dismissal::FrameTooLarge),
        (
            frame(Report { inputs: vec![Controls { yaw: f32::NAN, ..walk }], ..Report::default() }),
            Dismissal::BadFrame,
        ),
        (frame(Report { frames: 9, ..Report::default() }), Dismissal::BadFrame),
        (hello(None), Dismissal::BadFrame),
        (vec![1, 99, 0, 0], Dismissal::VersionDiffers),
    ]);

    let frames = rig.clients[0].frames;
    for (frame, reason) in &bad {
        let id = seat(rig);
        let (her, hash) = (rig.room.character_on(&rig.world, id).unwrap(), hash_world(&rig.world));
        assert_eq!(send(rig, id, frame), Some(*reason), "{frame:?}");
        assert_eq!(hash_world(&rig.world), hash);
        run(rig, 3);
        assert!(
            !rig.world.has::<Picks>(her) && rig.world.require::<Transform>(her).unwrap().position.x == 0.0
        );
    }
    assert_eq!(rig.clients[0].frames - frames, bad.len());

    let id = seat(rig);
    assert_eq!(send(rig, id, &good), None);
    run(rig, 1);
    assert_eq!(picks(rig, id), [1]);
}

#[test]
fn m6_a_bad_command_is_refused_with_a_reason_and_changes_nothing() {
    let cases = [
        (99, "{}", "no command number 99"),
        (0, r#"{"slot":0}"#, "a whole number from 1 to 3"),
        (0, r#"{"slot":1.5}"#, "a whole number from 1 to 3"),
        (0, r#"{"slot":NaN}"#, "siege.pick"),
        (0, r#"{"slot":1,"from":1}"#, "from"),
    ];
    for (offset, payload, reason) in cases {
        let rig = &mut rig(RoomOptions::default());
        let (pick, client) = (rig.pick_id(), &mut rig.clients[0]);
        let (her, ticket) =
            (client.world.predicted().unwrap(), sim_core::command::Ticket { origin: 0, serial: 1 });
        sim_core::command::send(&mut client.world, pick, her, serde_json::json!({ "slot": 1 }), ticket)
            .unwrap();
        let mut forge = |way, bytes: &mut Vec<u8>| {
            if way == Way::ToRoom
                && let Ok(Upstream::Report(mut report)) = Upstream::read(bytes, Controls::default())
            {
                for sent in &mut report.commands {
                    (sent.id, sent.payload) = (if offset == 0 { pick.0 } else { offset }, payload.into());
                }
                *bytes = frame(report);
            }
        };
        (0..12).for_each(|_| rig.step(&mut forge).unwrap());
        let outcomes =
            rig.clients[0].world.resource::<sim_core::command::Commands>().borrow_mut().take_outcomes(0);
        assert!(outcomes[0].refusal.as_ref().is_some_and(|refusal| refusal.contains(reason)), "{outcomes:?}");
        assert_eq!(picks(rig, rig.clients[0].connection), [0u32; 0]);
    }
}

#[test]
fn no_flood_of_inputs_moves_her_faster() {
    let rig = &mut rig(RoomOptions::default());
    let id = seat(rig);
    let her = rig.room.character_on(&rig.world, id).unwrap();
    let inputs = vec![Controls { move_z: 1e30, ..Controls::default() }; 15];
    for _ in 0..60 {
        for first_tick in [0, rig.world.tick() + 500, rig.world.tick()] {
            rig.room
                .receive(
                    &mut rig.world,
                    id,
                    &frame(Report { first_tick, inputs: inputs.clone(), ..Report::default() }),
                )
                .unwrap();
        }
        let was = rig.world.require::<Transform>(her).unwrap().position;
        run(rig, 1);
        let stride = (rig.world.require::<Transform>(her).unwrap().position - was).with_y(0.0).length();
        assert!((0.05..0.1).contains(&stride), "{stride}");
    }
}

#[test]
fn no_dating_of_commands_beats_their_rate() {
    let rig = &mut rig(RoomOptions::default());
    let (id, pick) = (seat(rig), rig.pick_id().0);
    let commands = (0..200).map(|serial| command(serial, serial * 60, pick, r#"{"slot":1}"#)).collect();
    assert_eq!(send(rig, id, &frame(Report { commands, ..Report::default() })), None);
    run(rig, 180);
    // The three seconds that she could date them within allow twelve.
    assert!((4..=12).contains(&picks(rig, id).len()));
}

#[test]
fn frames_connections_and_waiting_are_limited() {
    let rig = &mut rig(RoomOptions { max_waiting: 2, hello_seconds: 1.0, ..RoomOptions::default() });
    let id = seat(rig);
    let flood = (1..).find(|_| send(rig, id, &frame(Report::default())) == Some(Dismissal::TooManyFrames));
    assert_eq!(flood, Some(FRAME_BURST));

    let refusals = [(); 3].map(|()| (rig.room.connect(), closed(rig)).1);
    assert_eq!(refusals, [None, None, Some(Dismissal::TooManyConnections)]);
    let waited =
        (1..).find(|_| rig.room.step(&mut rig.world).is_ok() && closed(rig) == Some(Dismissal::HelloTimeout));
    assert_eq!(waited, Some(60));
    assert!(
        (0..600).any(|_| rig.room.step(&mut rig.world).is_ok() && closed(rig) == Some(Dismissal::Silent))
    );
}

#[test]
fn a_guessed_token_takes_nobody_s_character() {
    let rig = &mut rig(RoomOptions::default());
    let id = rig.room.connect();
    assert_eq!(
        [send(rig, id, &hello(Some(([0; 16], 0)))), send(rig, id, &frame(Report::default()))],
        [None, None]
    );
    assert_eq!(rig.world.holders::<Controlled>().len(), 2);
}

/// Mostly passes frames by, so that the garbling reaches a page that is playing.
fn script() -> impl Strategy<Value = Vec<u8>> {
    let instruction = (
        1..4u8,
        any::<[u8; 2]>(),
        prop::collection::vec((0..9u32).prop_map(|bit| 1u8.unbounded_shl(bit)), 0..4),
    )
        .prop_map(|(kind, at, bytes)| [&[kind][..], &at, &[bytes.len() as u8], &bytes].concat());
    (0..10usize, prop::collection::vec(instruction, 1..4))
        .prop_map(|(passed, rest)| [vec![0; 4 * passed], rest.concat()].concat())
}

proptest! {
    #![proptest_config(super::seeded(40))]

    #[test]
    fn no_garbled_frame_panics_a_room(script in script()) {
        garble(Way::ToRoom, &script);
    }

    #[test]
    fn no_garbled_frame_panics_a_page(script in script()) {
        garble(Way::ToPage, &script);
    }
}
