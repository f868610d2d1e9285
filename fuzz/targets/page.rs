//! Garbles the frames that a page reads.
#![no_main]

#[path = "../../sim-core/tests/suite/net/rig.rs"]
mod rig;

libfuzzer_sys::fuzz_target!(|script: &[u8]| rig::garble(rig::Way::ToPage, script));
