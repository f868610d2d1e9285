mod characters;
mod drawing;
mod mover;
mod physics;
mod tracks;
