"""What is kept on disk: save files, autosaved games and records."""
