"""Plays bots against many boards."""
