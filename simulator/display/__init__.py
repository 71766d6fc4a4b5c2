"""What the simulator's templates draw, worked out from plain data."""
