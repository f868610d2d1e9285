mod drawing;
mod mover;
