"""A bot that digs every safe cell, or else the cell with the lowest chance of a bomb.

Try it with: sweeper bench beginner --bot examples/bot.py:play
"""

from sweeper import View, probabilities


def play(view: View) -> list[tuple[int, int]]:
    chances = probabilities(view)
    cells = sorted(view.hidden(), key=lambda cell: chances[cell[0]][cell[1]])
    safe = [(row, col) for row, col in cells if chances[row][col] == 0]
    return safe or cells[:1]
