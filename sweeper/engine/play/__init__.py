"""A game in progress: legal moves, turns, effects, and the log that undo and saves rest on."""
