"""One game tree for any number of seats, made by the engine's own betting."""
