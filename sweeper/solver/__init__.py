"""What can be worked out from a position: certain cells, exact chances and good guesses.

Start at :mod:`sweeper.solver.analysis`, which joins the steps in ``counting/``. ``guessing/``
builds on it. ``docs/architecture.rst`` has a glossary. Nothing here can see where the bombs are.
"""
