"""The front ends, and drawing. prompt_toolkit is slow to load, so only a terminal loads it."""
