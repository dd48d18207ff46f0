"""The rules of the game. Pure: no files, no terminal, and time is handed in."""
