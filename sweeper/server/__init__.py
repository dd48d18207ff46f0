"""Live races over SSH. Every guest has a sitting of their own, and all run on one event loop."""
