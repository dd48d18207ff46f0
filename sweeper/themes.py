"""Every character and colour that a board is drawn in.

A *style* is written as prompt_toolkit writes one: ``#5fafff bg:#121212 bold``. Styles are joined
with spaces, and the later one wins. Each colour is one of xterm's 256, or else one of the 16 by
name. A *palette* gives a style for each role, and a role that it leaves out is plain.

No meaning may rest on colour alone, so each state of a cell also has its own characters.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

Palette = Mapping[str, str]


class Glyphs(NamedTuple):
    faces: Mapping[str, str]  # What stands for each of the board's own characters, if not itself.
    hexagon: tuple[str, str]  # A hidden cell, in a honeycomb of two characters a cell.
    #: The left side of a cell that was not dug, where cells are two characters wide.
    edge: str
    #: There a face cannot be centred, so this may stand in for a hidden tile's, after its edge.
    empty_face: str
    sides: tuple[str, str]  # Its left and right sides, where cells are wider.
    right_flag: str  # In the reveal, a flag on a bomb.
    wrong_flag: str  # In the reveal, it stands before what was under the flag.
    flags_a_win: bool  # Whether the reveal of a win puts a flag on every bomb.
    certain: tuple[str, str]  # In the odds, a safe cell and a bomb: two characters each.
    signs: Mapping[str, str]  # For the status bar.
    bar: tuple[str, str]  # The done and the undone parts of the progress bar.
    more: str  # In the corner of a board that goes on past the screen.
    dot: str  # Between tips.
    rule: str  # Between the board and a status that stands beside it.


#: The chance of a bomb that each colour of the odds goes up to. A narrow cell has its letter.
BANDS = {"a": 0.1, "b": 0.2, "c": 0.35, "d": 0.6, "e": 1.0}

# Each of these is one column wide on every terminal. Most squares, dots and lines are not: Unicode
# calls their width "ambiguous", and a terminal set up for East Asian text gives them two.
UNICODE = Glyphs(
    faces={"#": "▪", ".": "⋅", "F": "⚑", "*": "◉", "X": "✸"},
    hexagon=("⟨", "⟩"),
    edge="⎢",
    empty_face=" ",
    sides=("⎢", " "),
    right_flag="⚑",
    wrong_flag="✗",
    flags_a_win=True,
    certain=(" ✓", " ◉"),
    signs={"bombs": "⚑", "lives": "❥", "won": "✶", "lost": "✸"},
    bar=("▬", "╌"),
    more="⋯",
    dot="⋅",
    rule="╎",
)
ASCII = Glyphs(
    faces={},
    hexagon=("<", ">"),
    edge="|",
    empty_face="#",
    sides=("[", "]"),
    right_flag="F",
    wrong_flag="!",
    flags_a_win=True,
    certain=(" +", " *"),
    signs={"won": "*", "lost": "X"},
    bar=("=", "-"),
    more="...",
    dot="|",
    rule=":",
)
_SCRIPT_GLYPHS = ASCII._replace(
    hexagon=(" ", "#"), edge="_", right_flag="F*", flags_a_win=False, certain=("ok", "**")
)

#: By its role, the mark that stands before a cell that is lit, and what that means.
MARKS = {
    "aim": (">", "in question"),
    "near": ("^", ""),  # A neighbour of the cell in hand. It is marked only if there is no colour.
    "cited": ("=", "numbers to read"),
    "shared": ("+", "shared cells"),
    "found": ("!", "bombs found"),
    "cleared": ("-", "safe cells found"),
    "if-bomb": ("%", "would be a bomb"),
    "if-safe": ("~", "would be safe"),
    "played": ("@", "your move"),
    "spare-flag": ("!", "flag with no chord"),
    "empty-chord": ("%", "empty chord"),
    "empty-click": ("~", "empty click"),
    "chord-cheaper": ("+", "chord was cheaper"),
    "safe": (">", "safe"),
    "bomb": (">", "bomb"),
}


class Look:
    """A theme, cut down to what the output can show."""

    def __init__(self, glyphs: Glyphs, palette: Palette, colours: int) -> None:
        self.glyphs = glyphs
        self.palette = palette
        self.colours = colours  # 0, 16 or 256.

    def style(self, role: str) -> str:
        return self.palette.get(role, "")

    def face(self, face: str) -> str:
        return self.glyphs.faces.get(face, face)


#: For a script: no escape codes at all.
PLAIN = Look(_SCRIPT_GLYPHS, {}, 0)


def colours_of(palette: Palette, face: str) -> tuple[str, str]:
    """A face's ink and ground, as ``#rrggbb``, for a picture that is not on a terminal."""
    words = f"{palette['open' if face in '.12345678' else 'hidden']} {palette[face]}".split()
    inks = [word for word in words if word.startswith("#")]
    return inks[-1], [word.removeprefix("bg:") for word in words if word.startswith("bg:")][-1]


def _numbers(styles: str, weight: str = " bold") -> dict[str, str]:
    """The roles 1 to 8. Players know them as blue, green, red, navy, maroon, teal, black, grey."""
    return {str(number): style + weight for number, style in enumerate(styles.split(), 1)}


def _heat(backgrounds: str, ink: str = "#000000") -> dict[str, str]:
    """The bands of the odds. They go from pale to dark, which any eye can follow."""
    colours = zip(BANDS, backgrounds.split(), strict=True)
    return {f"band-{band}": f"{ink} bg:{colour}" for band, colour in colours}


def _levels(ink: str, backgrounds: str) -> dict[str, str]:
    """The headings of the records."""
    names = "easy", "hard", "beginner", "intermediate", "expert"
    colours = zip(names, backgrounds.split(), strict=True)
    return {f"level-{name}": f"{ink} bg:{colour}" for name, colour in colours}


_DARK = {
    # The ground of a cell. Hidden cells take turns between two, as on a chessboard, or three.
    "open": "bg:#121212",
    "hidden": "bg:#8a8a8a",
    "hidden-odd": "bg:#808080",
    "hidden-darker": "bg:#767676",
    "hidden-lighter": "bg:#9e9e9e",
    "won": "#d7ffd7 bg:#005f00 bold",
    # What is on it. The underline of a hidden tile is its lower edge.
    "edge": "#444444",
    "#": "#585858 underline",
    ".": "#444444",
    **_numbers("#5fafff #5fd75f #ff5f5f #af87ff #d7875f #5fd7d7 #eeeeee #a8a8a8"),
    "F": "#af0000 bg:#c6c6c6 bold",
    "?": "#ffffff bg:#875faf bold",
    "/": "#bcbcbc bg:#303030",
    "*": "#000000 bg:#c6c6c6",
    "X": "#ffffff bg:#d70000 bold",
    "undug": "#303030",
    "hexagon": "#303030",  # The outline of a hidden one.
    "outline": "#585858",  # Of any other.
    "wrong-flag": "#000000 bg:#ffafd7 bold",
    **_heat("#ffffd7 #ffd787 #ffaf5f #ff875f #d75f5f"),
    "safe": "#000000 bg:#5fd7af bold",
    "bomb": "#ffffff bg:#870000 bold",
    # Lights.
    "line-open": "bg:#303030",
    "line-hidden": "bg:#87afd7",
    "aim": "#000000 bg:#ffd75f bold",
    "last": "bg:#3a3a3a",
    "pointer": "bg:#afd7ff",
    "pointer-open": "bg:#0000af",
    "pressed": "bg:#4e4e4e",
    "near-open": "bg:#00005f",
    "near-hidden": "bg:#87d7ff",
    "cited": "#000000 bg:#87d7ff bold",
    "shared": "#000000 bg:#d7afff",
    "found": "#000000 bg:#ff8787",
    "cleared": "#000000 bg:#afd7af",
    "if-bomb": "#870000 bg:#ffd7d7",
    "if-safe": "#005f00 bg:#d7ffd7",
    "played": "#000000 bg:#ffaf5f bold",
    "spare-flag": "#000000 bg:#ff8787",
    "empty-chord": "#000000 bg:#ffd75f",
    "empty-click": "#000000 bg:#d7afff",
    "chord-cheaper": "#000000 bg:#87d7ff",
    # Round the board.
    "pause": "#d7af00",
    "bar-time": "#5fafff",
    "good": "#5fd75f",
    "best": "#ffd75f bold",
    **_levels("#000000", "#87d787 #d7afff #87d7ff #ffd75f #ff8787"),
    "label": "#808080",
    "label-fifth": "#d0d0d0",
    "chip": "#eeeeee bg:#3a3a3a",
    "alert": "#000000 bg:#ffd75f bold",
    "banner-won": "#ffffff bg:#008700 bold",
    "banner-lost": "#ffffff bg:#d70000 bold",
    "progress": "#5fd75f",
    "error": "#ff8787",
    "dim": "#949494",
    "key": "bold",
    "button": "#eeeeee bg:#444444",
}
_LIGHT = _DARK | {
    "open": "bg:#eeeeee",
    "hidden": "bg:#bcbcbc",
    "hidden-odd": "bg:#b2b2b2",
    "hidden-darker": "bg:#a8a8a8",
    "hidden-lighter": "bg:#c6c6c6",
    "edge": "#808080",
    "#": "#8a8a8a underline",
    ".": "#bcbcbc",
    "F": "#d70000 bg:#ffd7af bold",
    "won": "#005f00 bg:#87d787 bold",
    **_numbers("#005fd7 #008700 #d70000 #000087 #870000 #008787 #000000 #626262"),
    "/": "#eeeeee bg:#6c6c6c",
    "*": "#000000 bg:#dadada",
    "undug": "#585858",
    "hexagon": "#585858",
    "outline": "#a8a8a8",
    "near-open": "bg:#afffff",
    "line-open": "bg:#d7ffff",
    "line-hidden": "bg:#87afd7",
    "last": "bg:#ffffd7",
    "pointer": "bg:#87d7ff",
    "pointer-open": "bg:#d7ffff",
    "pressed": "bg:#ffffff",
    "pause": "#af5f00",
    "bar-time": "#005fd7",
    "good": "#008700",
    "best": "#af5f00 bold",
    "label": "#767676",
    "label-fifth": "#000000",
    "chip": "#000000 bg:#dadada",
    "progress": "#008700",
    "error": "#af0000",
    "dim": "#626262",
    "button": "#000000 bg:#d0d0d0",
}
_HIGH_CONTRAST = _DARK | {
    "open": "bg:#000000",
    "hidden": "bg:#e4e4e4",
    "hidden-odd": "bg:#d0d0d0",
    "hidden-darker": "bg:#c6c6c6",
    "hidden-lighter": "bg:#ffffff",
    "won": "#000000 bg:#00ff87 bold",
    "edge": "#000000",
    "#": "#000000 underline",
    ".": "#8a8a8a",
    **_numbers("#87d7ff #87ff87 #ffafaf #d7afff #ffd787 #87ffff #ffffff #e4e4e4"),
    "F": "#000000 bg:#ffaf00 bold",
    "?": "#ffffff bg:#5f00af bold",
    "/": "#ffffff bg:#444444",
    "*": "#ffffff bg:#00005f bold",
    "X": "#ffffff bg:#af0000 bold",
    "undug": "#000000",
    "hexagon": "#000000",
    "outline": "#767676",
    "line-open": "bg:#00005f",
    "line-hidden": "bg:#5fafff",
    "pointer": "bg:#5fd7ff",
    "aim": "#000000 bg:#ffff00 bold",
    "label": "",
    "label-fifth": "bold",
    "chip": "#000000 bg:#ffffff bold",
    "banner-won": "#000000 bg:#00ff87 bold",
    "banner-lost": "#ffffff bg:#af0000 bold",
    "error": "#ffffff bg:#af0000 bold",
    "dim": "",
    "button": "#000000 bg:#ffffff bold",
}

# Only the eight plain colours are used as grounds, since the Linux console has no others. Nor is
# black ever bold, which some terminals show as grey.
_DARK_16 = {
    "open": "bg:ansiblack",
    **dict.fromkeys(["hidden", "hidden-odd", "hidden-darker", "hidden-lighter"], "bg:ansigray"),
    "won": "ansiblack bg:ansigreen",
    "edge": "ansiblack",
    "#": "ansiblack",
    ".": "ansibrightblack",
    **_numbers(
        "ansibrightcyan ansibrightgreen ansibrightred ansibrightmagenta ansibrightyellow ansicyan "
        "ansiwhite ansigray"
    ),
    "F": "ansiblack bg:ansiyellow",
    "?": "ansiwhite bg:ansimagenta bold",
    "/": "ansiblack",
    "*": "ansiwhite bg:ansimagenta bold",
    "X": "ansiwhite bg:ansired bold",
    "undug": "ansiblack",
    "hexagon": "ansiblack",
    "outline": "ansibrightblack",
    "near-open": "bg:ansiblue",
    "near-hidden": "bg:ansicyan",
    "wrong-flag": "ansiblack bg:ansicyan",
    **_heat("ansicyan ansicyan ansiyellow ansiyellow ansimagenta", "ansiblack"),
    "safe": "ansiblack bg:ansigreen nobold",
    "bomb": "ansiwhite bg:ansired bold",
    "line-open": "bg:ansiblue",
    "line-hidden": "bg:ansicyan",
    "aim": "ansiblack bg:ansiyellow nobold",
    "last": "underline",
    "pointer": "ansiblack bg:ansicyan nobold",
    "pointer-open": "bg:ansiblue",
    "pressed": "bg:ansiblue",
    "cited": "ansiblack bg:ansicyan nobold",
    "shared": "ansiwhite bg:ansimagenta",
    "found": "ansiwhite bg:ansired",
    "cleared": "ansiblack bg:ansigreen nobold",
    "if-bomb": "ansired bg:ansigray nobold",
    "if-safe": "ansiblue bg:ansigray nobold",
    "played": "ansiblack bg:ansiyellow nobold",
    "spare-flag": "ansiwhite bg:ansired",
    "empty-chord": "ansiblack bg:ansiyellow nobold",
    "empty-click": "ansiwhite bg:ansimagenta",
    "chord-cheaper": "ansiblack bg:ansicyan nobold",
    "pause": "ansiyellow",
    "bar-time": "ansicyan",
    "good": "ansigreen",
    "best": "bold",
    **_levels("ansiblack", "ansigreen ansimagenta ansicyan ansiyellow ansired"),
    "label": "",
    "label-fifth": "bold",
    "chip": "reverse",
    "alert": "ansiblack bg:ansiyellow",
    "banner-won": "ansiblack bg:ansigreen",
    "banner-lost": "ansiwhite bg:ansired bold",
    "progress": "ansigreen",
    "error": "ansibrightred",
    "dim": "",
    "key": "bold",
    "button": "reverse",
}
_LIGHT_16 = _DARK_16 | {
    "open": "",
    **_numbers("ansiblue ansigreen ansired ansimagenta ansired ansicyan ansiblack ansibrightblack"),
    "line-open": "bg:ansiyellow",
    "near-open": "bg:ansiyellow",
    "pointer-open": "bg:ansiyellow",
    "error": "ansired",
}

#: For a terminal with no colour, which can still be bold or reversed.
MONOCHROME = {
    **dict.fromkeys([*"12345678F?*", "label-fifth", "key", "error", "best"], "bold"),
    **{role: "reverse" for role in _DARK if role.startswith("level-")},
    **dict.fromkeys(
        ["X", "won", "safe", "bomb", "played", "aim", "chip", "alert", "button"], "reverse"
    ),
    **dict.fromkeys(["banner-won", "banner-lost"], "reverse bold"),
    **dict.fromkeys(["pointer", "pointer-open"], "reverse"),
    **dict.fromkeys(["cited", "shared", "found", "cleared", "if-bomb", "if-safe"], "underline"),
    **dict.fromkeys(["line-open", "line-hidden", "near-open", "near-hidden"], "underline"),
}

# A script's board has no ground, so its colours are mid-tones that show on dark and on light.
_SCRIPT = {
    **_numbers("#0087ff #008700 #ff0000 #875fff #af5f00 #008787 bold #808080", ""),
    **dict.fromkeys([".", "/", "undug", "label"], "#808080"),
    "#": "",
    **dict.fromkeys(["?", "wrong-flag"], "#af5faf bold"),
    "F": "#d75f00 bold",
    "*": "#d70000 bold",
    "won": "#008700 bold",
    "last": "bold underline",
}
_SCRIPT_16 = {
    **_numbers("ansibrightblue ansigreen ansired ansimagenta ansiyellow ansicyan", ""),
    **dict.fromkeys(["#", ".", "/", "undug", "label", "7", "8"], ""),
    **dict.fromkeys(["?", "wrong-flag"], "ansimagenta bold"),
    "F": "ansiyellow bold",
    "*": "ansired bold",
    "won": "ansigreen bold",
}


class Theme(NamedTuple):
    glyphs: Glyphs
    palette: Palette
    palette_16: Palette  # For a terminal with only 16 colours.


THEMES = {
    "default": Theme(UNICODE, _DARK, _DARK_16),
    "light": Theme(UNICODE, _LIGHT, _LIGHT_16),
    "high-contrast": Theme(UNICODE, _HIGH_CONTRAST, _DARK_16),
    "ascii": Theme(ASCII, _DARK | {"#": "#626262", "edge": "#626262"}, _DARK_16),
}
#: For the plain board of a script that asks for colour.
SCRIPT_THEME = Theme(_SCRIPT_GLYPHS, _DARK | _SCRIPT, _DARK_16 | _SCRIPT_16)
