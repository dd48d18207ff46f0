"""Finding why a cell is safe or a bomb. Start at ``search.simplest_proof``."""
