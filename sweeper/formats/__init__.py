"""Boards, positions and saves as text or bytes. Nothing here opens a file or a link.

Each format is one module in ``kinds/``, and one entry in :mod:`sweeper.formats.registry`.
"""
