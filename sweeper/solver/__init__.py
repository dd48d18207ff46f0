"""What can be worked out from a position: certain cells, exact chances and good guesses.

Start at :mod:`sweeper.solver.analysis`, which joins the steps in ``counting/``. ``guessing/``
builds on it. Most callers use ``analysis.analyse``, which falls back on an estimate where counting
would take too long. ``docs/architecture.rst`` has a glossary. Nothing here can see the bombs.
"""
