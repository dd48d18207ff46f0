"""Turning replies and pictures into lines of text. Nothing here reads input or prints."""
