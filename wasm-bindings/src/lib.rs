//! Stepwell's WebAssembly exports: conversion only. One instance holds one world.
//!
//! Exports are free functions, as an author's code may call one while another is still running.
//! An entity crosses as its slot, and [`convert::NO_SLOT`] stands for none.

pub mod convert;
pub mod door;
pub mod registrations;

pub mod abilities;
pub mod behaviours;
pub mod characters;
pub mod commands;
pub mod cooldowns;
pub mod devtools;
pub mod drawing;
pub mod events;
pub mod input;
pub mod inspect;
pub mod inventory;
pub mod layout;
pub mod library;
pub mod lifecycle;
pub mod machines;
pub mod manifest;
pub mod math;
pub mod navigation;
pub mod npcs;
pub mod page;
pub mod physics;
pub mod queries;
pub mod recording;
pub mod resources;
pub mod room;
pub mod rounds;
pub mod saves;
pub mod stats;
pub mod store;
pub mod tracks;
pub mod weapons;
