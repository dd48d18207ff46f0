"""A board as bytes: its geometry, its bombs, what each cell shows, and floods."""
