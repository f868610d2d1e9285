//! The instance's recorder, or its playback.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::json;
use sim_core::Result;
use sim_core::recording::{Cue, Entry, Header, Playback, Recorder, record_tick};
use sim_core::step;
use sim_core::world::{TraitId, World};
use wasm_bindgen::prelude::*;

use crate::convert::to_json_text;
use crate::door::{Export, with_unchecked_world, with_world};

thread_local! {
    /// A reset drops the world's own reference.
    static RECORDER: RefCell<Option<Rc<RefCell<Recorder>>>> = const { RefCell::new(None) };
    static PLAYBACK: RefCell<Playback> = RefCell::default();
}

fn recorder() -> Rc<RefCell<Recorder>> {
    RECORDER.with_borrow(Clone::clone).expect("the package starts a recording before it notes anything")
}

/// It leaves writes unchecked, so that recording changes nothing.
fn with_recorder(work: impl FnOnce(&mut Recorder, &World)) -> Export {
    with_unchecked_world(|world| {
        work(&mut recorder().borrow_mut(), world);
        Ok(())
    })
}

#[wasm_bindgen(js_name = recordStart)]
pub fn start(build_id: &str, hash_every: u32) -> Export {
    with_world(|world| {
        Recorder::start(world, build_id, hash_every).map(|started| RECORDER.set(Some(started)))
    })
}

/// Steps a world that has no room.
#[wasm_bindgen(js_name = recordStep)]
pub fn record_step() -> Export {
    with_world(|world| {
        world.share_resource(recorder());
        record_tick(world, &mut step::step)
    })
}

#[wasm_bindgen(js_name = recordCall)]
pub fn call(name: String, parameters: String, in_loop: bool) -> Export {
    with_recorder(|recorder, world| {
        recorder.declare(world);
        recorder.note(&Entry::Call { name, arguments: parameters, in_loop });
    })
}

#[wasm_bindgen(js_name = recordRows)]
pub fn rows(table: u32, slots: &[u32]) -> Export {
    with_recorder(|recorder, world| recorder.note_rows(world, TraitId(table), slots))
}

#[wasm_bindgen(js_name = recordLook)]
pub fn look() {
    recorder().borrow_mut().note(&Entry::Look);
}

#[wasm_bindgen(js_name = recordEnter)]
pub fn enter(callback: u32, count: u32) {
    recorder().borrow_mut().note(&Entry::Enter { callback, count });
}

#[wasm_bindgen(js_name = recordReturn)]
pub fn leave(answer: f64) {
    recorder().borrow_mut().note(&Entry::Return(answer));
}

#[wasm_bindgen(js_name = recordFinish)]
pub fn finish() -> Export {
    with_world(|_| Ok(())).and_then(|()| with_recorder(Recorder::finish))
}

#[wasm_bindgen(js_name = recordTake)]
pub fn take() -> Vec<u8> {
    recorder().borrow_mut().take()
}

/// It needs no world. It gives the header as JSON, once that has come.
#[wasm_bindgen(js_name = playbackFeed)]
pub fn feed(bytes: &[u8], wants_header: bool) -> Export<Option<String>> {
    PLAYBACK.with_borrow_mut(|playback| {
        playback.feed(bytes);
        Ok(if wants_header { playback.header()?.map(to_json_text) } else { None })
    })
}

/// Fails unless this world can play what was fed.
#[wasm_bindgen(js_name = playbackCheck)]
pub fn check(build_id: &str) -> Export {
    with_world(|world| {
        let own = Header::of(world, build_id)?;
        PLAYBACK.with_borrow_mut(|playback| playback.header()?.map_or(Ok(()), |header| header.check(&own)))
    })
}

thread_local! {
    static CUE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Plays up to the next cue, which [`cue`] gives: what a system throws takes the place of a result.
#[wasm_bindgen(js_name = playbackPlay)]
pub fn play() -> Export {
    let describe = |cue: Result<Cue>| match cue {
        Ok(Cue::Hungry) => json!(["hungry"]),
        Ok(Cue::Ticked) => json!(["ticked"]),
        Ok(Cue::End) => json!(["end"]),
        Ok(Cue::Differs { agreed }) => json!(["differs", agreed]),
        Ok(Cue::Return(answer)) => json!(["return", answer.to_string().replace("inf", "Infinity")]),
        Ok(Cue::Call { name, arguments, in_loop }) => json!(["call", name, arguments, in_loop]),
        Err(error) => json!(["refused", error.code, error.message]),
    };
    with_unchecked_world(|world| {
        CUE.set(describe(PLAYBACK.with(|playback| Playback::play(playback, world))).to_string());
        let faults = PLAYBACK.with_borrow_mut(|playback| std::mem::take(&mut playback.faults));
        faults.into_iter().next().map_or(Ok(()), Err)
    })
}

#[wasm_bindgen(js_name = playbackCue)]
pub fn cue() -> String {
    CUE.take()
}

#[wasm_bindgen(js_name = playbackEnter)]
pub fn playback_enter(callback: u32, count: u32) -> bool {
    PLAYBACK.with_borrow_mut(|playback| playback.enter(callback, count))
}

/// This world's id for a trait or an event of the recording's.
#[wasm_bindgen(js_name = playbackId)]
pub fn id(event: bool, recorded: u32) -> Export<u32> {
    PLAYBACK.with_borrow(|playback| {
        Ok(if event { playback.event(recorded)?.0 } else { playback.table(recorded)?.0 })
    })
}
