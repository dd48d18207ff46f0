"""Races: their rules, ghosts and their codes, and the referee of live ones."""
