"""The front ends of drills and lessons: at a terminal, line by line, and JSON."""
