"""Boards, positions and saves as text or bytes. Nothing here opens a file or a link."""

BOARD_FORMATS = ("text", "mbf", "tatham", "link")
