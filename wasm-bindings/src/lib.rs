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
pub mod drawing;
pub mod events;
pub mod input;
pub mod layout;
pub mod lifecycle;
pub mod manifest;
pub mod math;
pub mod navigation;
pub mod page;
pub mod physics;
pub mod queries;
pub mod resources;
pub mod room;
pub mod stats;
pub mod store;
pub mod tracks;
pub mod weapons;
