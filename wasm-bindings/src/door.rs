//! The instance's world, and the one door through which Rust calls JavaScript.

use std::cell::Cell;
use std::ptr::NonNull;

use sim_core::error::Fault;
use sim_core::world::World;
use sim_core::{Error, Result};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Runs a callback, and gives its answer, or NaN if it threw. It never throws itself.
    #[wasm_bindgen(js_namespace = stepwellHost)]
    fn door(callback: u32, slot: u32, json: Option<&str>) -> f64;

    /// Makes the error that the running export ends in.
    #[wasm_bindgen(js_namespace = stepwellHost)]
    fn fail(code: &str, message: &str) -> JsValue;

    #[wasm_bindgen(js_namespace = stepwellHost)]
    fn panicked(message: &str);
}

#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
enum DoorError {
    /// JavaScript keeps the author's own error, and throws that in this one's place.
    #[error("an author's function threw")]
    AuthorThrew,
    #[error(
        "this world cannot be used now: it has ended, or a getter called the engine while it read an argument"
    )]
    NoWorld,
}

impl Fault for DoorError {}

/// An error on its way to JavaScript, where wasm-bindgen throws it once the export has returned.
#[derive(Debug)]
pub struct Thrown(pub Error);

/// What an export returns.
pub type Export<T = ()> = Result<T, Thrown>;

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        fail(error.code, &error.message)
    }
}

/// For an export that is called very often. It fails all the same, as JavaScript throws whatever `fail`
/// made, but wasm-bindgen need not build an array to return a `Result` in.
#[inline]
pub fn hot<T: Default>(outcome: Export<T>) -> T {
    outcome.map_err(JsValue::from).unwrap_or_default()
}

thread_local! {
    /// The world, while no Rust code is using it: between exports, and behind the door.
    static IDLE: Cell<Option<NonNull<World>>> = const { Cell::new(None) };
    static OPENED: Cell<bool> = const { Cell::new(false) };
}

pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
}

/// Makes `world` the instance's own. Its memory goes back when the instance does.
pub fn adopt(world: World) {
    IDLE.set(Some(Box::leak(Box::new(world)).into()));
}

/// Runs an export on the world, once what JavaScript wrote into its columns has been checked.
#[inline]
pub fn with_world<T>(work: impl FnOnce(&mut World) -> Result<T>) -> Export<T> {
    with_unchecked_world(|world| {
        world.check_writes();
        work(world)
    })
}

/// For an export that reads no spatial field, so a write in progress need not be judged yet.
#[inline]
pub fn with_unchecked_world<T>(work: impl FnOnce(&mut World) -> Result<T>) -> Export<T> {
    let mut world = IDLE.take().ok_or_else(|| Error::from(DoorError::NoWorld))?;
    // SAFETY: the pointer came from a `&mut World` whose holder does not use it until the pointer is
    // back in `IDLE`, and taking it out makes this the only borrow.
    let outcome = work(unsafe { world.as_mut() });
    IDLE.set(Some(world));
    Ok(outcome?)
}

/// Whether any callback has run since this was last asked.
pub fn has_opened() -> bool {
    OPENED.take()
}

/// Calls a JavaScript callback, lending it the world so that any export it calls acts at once.
pub fn call(world: &mut World, callback: u32, slot: u32, json: Option<&str>) -> Result<f64> {
    let lent = NonNull::from(world);
    IDLE.set(Some(lent));
    OPENED.set(true);
    let answer = door(callback, slot, json);
    // An export that trapped never gave the world back, and may have left it half changed.
    if IDLE.take() != Some(lent) {
        std::process::abort();
    }
    if answer.is_nan() { Err(DoorError::AuthorThrew.into()) } else { Ok(answer) }
}
