"""Making a player better: reviews of games, puzzles, drills and the course."""
