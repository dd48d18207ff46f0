"""Deductions, exact chances, guesses and hints. All of it sees only a View."""
