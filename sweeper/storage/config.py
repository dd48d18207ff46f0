"""``config.toml``: the player's settings for a terminal."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, NamedTuple

from sweeper.engine.levels import LEVELS
from sweeper.storage.home import CONFIG, config_folder
from sweeper.text import InputError, checked_name, decode_lines, listed, printable, quoted
from sweeper.themes import THEMES

if TYPE_CHECKING:
    from tomlkit import TOMLDocument

Value = str | bool | None

_MOST_BYTES = 65_536
_WORDS: dict[Value, str] = {True: "on", False: "off", None: "auto"}
_SYNONYMS = {"true": "on", "yes": "on", "false": "off", "no": "off"}


class Settings(NamedTuple):
    """None leaves a setting to us. The player calls that ``auto``."""

    theme: str | None = None  # One is picked to suit the terminal's background.
    keys: str = "prompt"
    mouse: bool | None = None  # It is on wherever keys move a cursor.
    auto_flag: bool = True
    question_marks: bool = True
    level: str | None = None  # The last level played.
    name: str | None = None  # It signs the codes of races.

    @property
    def has_mouse(self) -> bool:
        return self.keys != "prompt" if self.mouse is None else self.mouse


KEYS = ("prompt", "arrows", "vi")
CHOICES: dict[str, tuple[Value, ...]] = {
    "theme": (None, *THEMES),
    "keys": KEYS,
    "mouse": (True, False, None),
    "auto_flag": (True, False),
    "question_marks": (True, False),
    "level": (None, *LEVELS),
    "name": (None,),  # Or any that the player types.
}
MEANINGS = {
    "theme": "how the board looks",
    "keys": "type moves, or steer with arrows or vi keys",
    "mouse": "whether clicks work",
    "auto_flag": "whether a number flags round itself",
    "question_marks": "whether a right click can set a ?",
    "level": "what the menu offers, if not the last played",
}


def config_path() -> str:
    return os.path.join(config_folder(), CONFIG)


def in_words(settings: Settings, key: str) -> str:
    value = settings.has_mouse if key == "mouse" else getattr(settings, key)
    return _WORDS.get(value, str(value))


def next_value(settings: Settings, key: str) -> Any:
    if key == "mouse":
        return not settings.has_mouse
    if key == "name":
        raise InputError("Give a name, as in SET name Ann.")
    choices = CHOICES[key]
    return choices[(choices.index(getattr(settings, key)) + 1) % len(choices)]


def key_named(name: str) -> str:
    key = name.lower().replace("-", "_")
    if key not in CHOICES:
        raise InputError(f"There is no setting {quoted(name)}: choose {listed(CHOICES, 'or')}.")
    return key


def words_for(key: str) -> dict[str, Value]:
    return {_WORDS.get(value, str(value)): value for value in CHOICES[key]}


def parse(key: str, text: str) -> Any:
    """A value as it is typed."""
    word = text.strip().strip("'\"").lower()
    by_word = words_for(key)
    if key == "name" and word not in by_word:
        return checked_name(text.strip().strip("'\""))
    if (word := _SYNONYMS.get(word, word)) not in by_word:
        raise InputError(f"{key} must be {listed(by_word, 'or')}, not {quoted(text.strip())}.")
    return by_word[word]


def read(path: str) -> tuple[Settings, list[str]]:
    """The settings. If the file is faulty: the defaults, and a sentence that says what is wrong."""
    if not os.path.exists(path):
        return Settings(), []
    try:
        return _settings_in(_load(path)), []
    except InputError as error:
        return Settings(), [f"{quoted(path, 300)} is not used. {error}"]


def change(path: str, key: str, value: Value) -> None:
    """All else in the file stays as it is, comments included. One that stays faulty is refused."""
    from sweeper.storage.files import attempt, write_whole

    with attempt("change", path):
        document = _load(path)
        if value is None:
            document.pop(key, None)
        else:
            document[key] = value
        _settings_in(document)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        write_whole(path, document.as_string().encode())


def _load(path: str) -> TOMLDocument:
    import tomlkit

    if not os.path.exists(path):
        return tomlkit.document()
    if not os.path.isfile(path):
        raise InputError("It is not an ordinary file.")
    try:
        with open(path, "rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{error.strerror}.") from None
    if len(data) > _MOST_BYTES:
        raise InputError(f"It is larger than {_MOST_BYTES // 1024} KB.")
    text = "\n".join(decode_lines(data)).removesuffix("\n")
    try:
        return tomlkit.parse(f"{text}\n")
    except (ValueError, RecursionError, tomlkit.exceptions.TOMLKitError) as error:
        example = 'A setting looks like: theme = "light"'
        raise InputError(f"{printable(str(error))[:200]}. {example}") from None


def _settings_in(document: TOMLDocument) -> Settings:
    values = {key_named(name): value for name, value in document.unwrap().items()}
    return Settings(**{key: parse(key, str(value)) for key, value in values.items()})
