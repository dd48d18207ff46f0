"""``config.toml`` and ``sweeper config``."""

import pytest

from sweeper.storage.config import Settings, config_path, read
from sweeper.storage.home import config_folder, data_folder
from tests.support.command import board_file, run
from tests.support.paths import posix_only
from tests.support.terminal import SMALL, Terminal

EVERYTHING = 'theme = "ascii"\nkeys = "vi"\nlevel = "Expert"\nquestion_marks = false\n'


def read_settings():
    return read(config_path())


@pytest.fixture
def write(home):
    home.mkdir()
    return lambda text, encoding="utf-8": (home / "config.toml").write_text(text, encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(write, encoding):
    write(EVERYTHING.replace("\n", " \r\n"), encoding)
    assert read_settings() == (Settings("ascii", "vi", level="expert", question_marks=False), [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('keys = "vi"\ntheme = light', "line 2"),
        ('theme = "light', "line 1"),
        ('colour = "red"', "'colour'"),
        ('theme = "neon"', "theme must be"),
        ("level = 5", "level must be"),
        ('question_marks = "maybe"', "question_marks must be"),
        ("[sweeper]", "'sweeper'"),
        pytest.param("a = " + "[" * 5000, "not used", id="deep"),
        pytest.param("#" * 70_000, "larger", id="large"),
    ],
)
def test_a_bad_file_names_its_fault_and_gives_the_defaults(write, text, cause):
    write(text)
    settings, (problem,) = read_settings()
    assert (settings, cause in problem, "config.toml" in problem) == (Settings(), True, True)


def test_what_config_prints_is_a_file_that_means_the_same(write, home):
    assert str(home / "config.toml") in run("config").out
    write(EVERYTHING)
    before = read_settings()
    write(run("config").out)
    assert read_settings() == before


def test_a_setting_is_changed_and_all_else_in_the_file_stays(write, home):
    write('# Mine.\ntheme = "ascii"  # for the old laptop\n\nlevel = "expert"\n')
    for key, value in ("theme", "LIGHT"), ("auto-flag", "off"), ("level", "auto"):
        assert run("config", key, value).code == 0
    assert (home / "config.toml").read_text().split("\n")[:2] == [
        "# Mine.",
        'theme = "light"  # for the old laptop',
    ]
    assert read_settings() == (Settings("light", auto_flag=False), [])
    assert run("config", "theme").out.startswith('theme = "light"')


def test_the_first_setting_makes_the_file():
    assert run("config", "mouse", "true").code == 0
    assert read_settings()[0].has_mouse


@pytest.mark.parametrize(
    ("text", "key", "value", "cause"),
    [
        ("", "colour", "red", "no setting 'colour'"),
        ("", "theme", "neon", "theme must be"),
        ("theme = light", "keys", "vi", "line 1"),
        ('theme = "neon"', "keys", "vi", "theme must be"),
    ],
)
def test_a_change_that_cannot_be_made_leaves_the_file_alone(write, home, text, key, value, cause):
    write(text)
    done = run("config", key, value)
    assert (done.code, cause in done.err, (home / "config.toml").read_text()) == (2, True, text)


def test_a_wrong_value_can_be_put_right(write):
    write('theme = "neon"')
    assert (run("config", "theme", "light").code, read_settings()[1]) == (0, [])


def test_a_script_never_reads_it(write):
    plain = run("play", stdin="D 1 1")
    for text in EVERYTHING, "junk":
        write(text)
        assert run("play", stdin="D 1 1") == plain


def test_a_terminal_follows_it_unless_a_flag_says_otherwise(write):
    write(EVERYTHING)
    board_file()
    with Terminal("play") as game:
        game.ready("Enter plays expert")
        game.enter("", "#.*hjkl")
    with Terminal(f"{SMALL} --keys arrows --theme default") as game:
        game.ready("Arrows")
        for face in "⚑▪":
            game.click(game.place(1, 1), button=2)
            game.until(lambda face=face: game.cell(1, 1).data == face)
    write("junk")
    with Terminal(SMALL) as game:
        assert game.ready(r"▪.*line\s1")


@pytest.mark.parametrize("setting", ["", "relative"])
@posix_only
def test_an_empty_or_relative_xdg_setting_is_ignored(monkeypatch, tmp_path, setting):
    monkeypatch.delenv("SWEEPER_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", setting)
    monkeypatch.setenv("XDG_DATA_HOME", setting)
    assert config_folder().startswith(str(tmp_path))
    assert data_folder().startswith(str(tmp_path))
