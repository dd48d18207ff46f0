"""The boards that seeds give, and above all those that logic alone can clear."""
