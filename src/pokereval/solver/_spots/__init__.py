"""What the exact solver is asked: two ranges after the flop, and any locks."""
