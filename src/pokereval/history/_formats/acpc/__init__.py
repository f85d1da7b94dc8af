"""The Annual Computer Poker Competition's notation, game files and logs."""
