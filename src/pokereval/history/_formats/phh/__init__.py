"""PHH, the Poker Hand History format: a hand is a TOML table of fields."""
