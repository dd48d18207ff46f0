"""Choosing a dig when no cell is certainly safe. Start at ``choose``."""
