"""Explains the solver's findings to a player: hints, proofs, verdicts on digs, and AUTO."""
