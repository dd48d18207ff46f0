"""The ways to play: a script, JSON, the prompt, a dumb terminal, the full screen, a replay."""
