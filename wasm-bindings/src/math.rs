//! The engine's own math and random numbers.

use sim_core::step;
use wasm_bindgen::prelude::*;

use crate::convert::entity;
use crate::door::{Export, hot, with_unchecked_world};

macro_rules! export_math {
    ($($export:ident = $name:ident($($argument:ident),*);)*) => {$(
        #[wasm_bindgen]
        #[allow(non_snake_case)]
        pub fn $export($($argument: f64),*) -> f64 {
            sim_core::math::$name($($argument),*)
        }
    )*};
}

// Prefixed, as the linker already knows the plain names.
export_math! {
    mathSin = sin(x);
    mathCos = cos(x);
    mathTan = tan(x);
    mathAsin = asin(x);
    mathAcos = acos(x);
    mathAtan = atan(x);
    mathAtan2 = atan2(y, x);
    mathTanh = tanh(x);
    mathExp = exp(x);
    mathLog = log(x);
    mathLog2 = log2(x);
    mathLog10 = log10(x);
    mathPow = pow(x, y);
    mathCbrt = cbrt(x);
    mathHypot = hypot(x, y);
}

/// Draws from the world's main stream in slot 0, and otherwise from a character's. It moves no memory.
#[wasm_bindgen]
pub fn random(slot: u32) -> f64 {
    hot(with_unchecked_world(|world| match slot {
        0 => step::random(world, ""),
        _ => step::random_of(world, entity(world, slot)?),
    }))
}

#[wasm_bindgen(js_name = randomOfFork)]
pub fn random_of_fork(fork: &str) -> Export<f64> {
    with_unchecked_world(|world| step::random(world, fork))
}
