//! Stepwell's WebAssembly exports.
