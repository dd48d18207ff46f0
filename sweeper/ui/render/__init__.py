"""Turning a game into lines of text. Nothing here reads input or prints."""
