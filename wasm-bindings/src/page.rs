//! The instance's page.

use std::cell::RefCell;
use std::rc::Rc;

use sim_core::Result;
use sim_core::net::{NetError, Page, PageOptions, PageStats, PageStatus};
use sim_core::step::SystemFn;
use sim_core::world::World;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::convert::{NO_SLOT, to_js, to_json_text};
use crate::door::{self, Export, hot, with_world};

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
}

fn with_page<T>(work: impl FnOnce(&mut Page, &mut World) -> Result<T>) -> Export<T> {
    with_world(|world| {
        PAGE.with(|page| {
            let mut page = page.try_borrow_mut().map_err(|_| NetError::Busy { side: "page" })?;
            work(page.as_mut().ok_or(NetError::WrongSide { wanted: "page" })?, world)
        })
    })
}

/// For a call that cannot fail.
fn on_page<T: Default>(work: impl FnOnce(&mut Page, &mut World) -> T) -> T {
    hot(with_page(|page, world| Ok(work(page, world))))
}

#[wasm_bindgen(js_name = createPage)]
pub fn create(build_id: String, credentials: String, build: Option<u32>) -> Export {
    let build = build.map(|callback| {
        Rc::new(move |world: &mut World| door::call(world, callback, NO_SLOT, None).map(drop)) as SystemFn
    });
    with_world(|world| {
        Page::new(world, PageOptions { build_id, credentials, build }).map(|page| PAGE.set(Some(page)))
    })
}

#[wasm_bindgen(js_name = pageOpen)]
pub fn open() {
    on_page(|page, _| page.open());
}

#[wasm_bindgen(js_name = pageLose)]
pub fn lose() {
    on_page(|page, _| page.lose());
}

#[wasm_bindgen(js_name = closePage)]
pub fn close() {
    on_page(Page::close);
}

#[wasm_bindgen(js_name = pageReceive)]
pub fn receive(frame: &[u8]) {
    hot(with_page(|page, world| page.receive(world, frame)));
}

#[wasm_bindgen(js_name = pageTakeFrame)]
pub fn take_frame() -> Option<Vec<u8>> {
    on_page(|page, _| page.take_frame())
}

#[wasm_bindgen(js_name = pageBeginFrame)]
pub fn begin_frame(milliseconds: f64) -> u32 {
    on_page(|page, world| page.begin_frame(world, milliseconds))
}

#[wasm_bindgen(js_name = pageSettle)]
pub fn settle() {
    hot(with_page(Page::settle));
}

#[wasm_bindgen(js_name = pageStep)]
pub fn step() {
    hot(with_page(Page::step));
}

#[wasm_bindgen(js_name = pageEndFrame)]
pub fn end_frame() -> f64 {
    on_page(|page, _| page.end_frame())
}

#[wasm_bindgen(js_name = pageForceReplay)]
pub fn force_replay(ticks: u32) -> u32 {
    hot(with_page(|page, world| page.force_replay(world, ticks)))
}

#[wasm_bindgen(js_name = pageShowLatest)]
pub fn show_latest() {
    hot(with_page(Page::show_latest));
}

#[wasm_bindgen(js_name = pageStatus)]
pub fn status() -> Export<Ts<PageStatus>> {
    with_page(|page, _| Ok(to_js(&page.status())))
}

#[wasm_bindgen(js_name = pageStats)]
pub fn stats() -> Export<Ts<PageStats>> {
    with_page(|page, _| Ok(to_js(&page.stats())))
}

#[wasm_bindgen(js_name = pageExplain)]
pub fn explain(explains: bool) {
    on_page(|page, _| page.explain(explains));
}

/// The `Misprediction`s since the last call, as JSON.
#[wasm_bindgen(js_name = pageMispredictions)]
pub fn mispredictions() -> Option<String> {
    on_page(|page, _| {
        Some(page.take_mispredictions()).filter(|all| !all.is_empty()).as_ref().map(to_json_text)
    })
}
