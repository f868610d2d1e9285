mod mover;
