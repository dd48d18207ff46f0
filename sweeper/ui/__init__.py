"""The terminal, the drivers, and drawing. A script never loads prompt_toolkit, which is slow."""
