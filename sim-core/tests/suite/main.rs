mod characters;
mod drawing;
mod mover;
