mod characters;
mod drawing;
mod mover;
mod navigation;
mod physics;
mod tracks;
