"""The activity of playing a game, and the handlers of its commands."""
