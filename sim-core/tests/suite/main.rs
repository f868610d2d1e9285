mod characters;
mod columns;
mod drawing;
mod mover;
mod navigation;
mod physics;
mod tracks;
