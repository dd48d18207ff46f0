"""Races over SSH: by programs, and on real terminals through OpenSSH's client."""

import asyncio
import json
import re
import shlex
import shutil
import signal
import socket
import stat
import subprocess
import sys

import pytest

from sweeper import Game
from sweeper.engine.levels import LEVELS
from sweeper.racing.racer import new_race
from tests.support.command import COMMAND, run
from tests.support.paths import ROOT, posix_only
from tests.support.terminal import Terminal

needs_openssh = pytest.mark.skipif(
    not shutil.which("ssh") or sys.platform == "win32", reason="OpenSSH's client is not installed"
)


def ssh(server, *options):
    """The line that the server printed, with options that keep the user's own files out of it."""
    program, *rest = shlex.split(server.first["command"])
    own = "-F /dev/null -o UserKnownHostsFile=known_hosts -o StrictHostKeyChecking=accept-new"
    return [program, *own.split(), "-o", "LogLevel=ERROR", *options, *rest]


async def test_a_racer_is_sent_only_their_own_cells_until_it_is_over_for_everyone(serve):
    ann, bob, cat = await serve().race("Ann", "Bob", "Cat")
    await bob.dig()
    assert (await ann.clear())["race"] == (await cat.say("END"))["race"] == "running"
    for program in ann, cat:
        await program.say("B")
    seen = (await bob.say("B"))["rivals"][0]
    assert seen == {"name": "Ann", "progress": 1}
    end = await bob.say("END")
    assert [one["name"] for one in end["results"]][:1] == ["Ann"]
    assert (await cat.until(race="over"))["line"] is None
    deal = new_race(LEVELS["intermediate"], [end["seed"]])
    assert deal.layout.rows() == end["layout"]
    for program in ann, bob, cat:
        game = Game.from_rows(deal.layout.plain_rows())
        game.play("D {} {}".format(*(at + 1 for at in deal.start)))
        for told in (one for one in program.heard if one["race"] != "over"):
            assert told["seed"] is None and str(end["seed"]) not in json.dumps(told)
            assert "layout" not in told and "code" not in told
            if dug := re.match(r"Dug \((\d+),(\d+)\)", told["message"]):
                game.play("D {} {}".format(*dug.groups()))
            wanted = list(game.view.rows) if told["race"] == "running" else ["#" * 16] * 16
            assert told["board"] == wanted
        phases = [one["race"] for one in program.heard if one["race"] != "over"]
        assert list(dict.fromkeys(phases)) == ["lobby", "countdown", "running"]


async def test_a_player_whose_connection_is_cut_comes_back_to_their_board(serve):
    server = serve()
    ann, bob = await server.race("Ann", "Bob")
    board = (await ann.dig())["board"]
    ann.process.channel.get_connection().abort()
    again = await server.join()
    while not (back := await again.say("NAME Ann"))["ok"]:
        await asyncio.sleep(0.05)
    assert (back["race"], back["board"]) == ("running", board)
    await again.clear()
    assert (await bob.say("END"))["results"][0]["name"] == "Ann"


async def test_lines_read_as_a_scripts_do(serve):
    connection = await serve().connect()
    done = await connection.run(
        input=b"\xef\xbb\xbf# hi\r\n\r\nNAME Ann\r\n\xff\nBOT", encoding=None
    )
    replies = [one for one in map(json.loads, done.stdout.splitlines()) if one["line"]]
    assert [(one["line"], one["ok"], one["name"]) for one in replies] == [
        (3, True, "Ann"),
        (4, False, "Ann"),
        (5, True, "Ann"),
    ]
    assert done.exit_status == 0


async def test_a_screen_follows_what_its_client_says_of_it(serve):
    server, shown = serve(), []
    for options in {}, {"env": {"LANG": "C"}}, {"env": {"NO_COLOR": "1"}}, {"term_size": (0, 0)}:
        screen = await server.screen(**options)
        text = await screen.stdout.readuntil("lobby>")
        shown.append(("⚑" in text, "38;5" in text))
    assert shown == [(True, True), (False, True), (True, False), (True, True)]


@needs_openssh
def test_two_real_terminals_race_with_the_mouse_and_vi_keys(serve):
    server = serve("9 16")
    line = shlex.join(ssh(server))
    with Terminal("", shell=line) as ann:
        ann.ready("Welcome")
        with Terminal("", 100, 30, shell=line) as bob:
            bob.ready("Welcome")
            ann.enter("name Ann", "You are Ann")
            bob.enter("name Bob", "You are Bob")
            bob.enter("set keys vi", "keys is now vi")
            bob.enter("ready", "Waiting for Ann")
            ann.click(ann.find("[Ready]"))
            ann.shows(r"\n  1 [^\n]* > Ann .*\n  2 [^\n]* Bob .*Go!")
            bob.shows("Go!.*hjkl")
            cells = [(row, col) for row in range(1, 10) for col in range(1, 10)]
            row, col = next(cell for cell in cells if ann.cell(*cell).data == "▪")
            ann.click(ann.place(row, col), button=2)
            ann.shows(rf"Flagged \({row},{col}\)")
            bob.type(f"{row}G{col}|d")
            bob.shows(rf"(Dug|Boom!) \({row},{col}\)")
            bob.resize(160, 45)
            bob.shows(r"\n[^\n]{100,}> Bob ")
            assert "◉" not in (ann.raw + bob.raw).decode()
            ann.enter("end", "You gave up")
            bob.type(":end\r")
            ann.ready("Results.*Nobody cleared")
            ann.enter("b", "◉")
            bob.enter("review", "1 dig")
            bob.type("quit\r")
            assert bob.wait() == 0
        server.process.send_signal(signal.SIGINT)
        assert ann.wait() == 2 and "The host has stopped" in ann.text
        assert ann.raw.rindex(b"\x1b[?1003l") > ann.raw.rindex(b"\x1b[?1003h")  # The mouse is off.
    assert server.process.wait(10) == 130


@needs_openssh
def test_the_example_races_a_bot_through_openssh(serve):
    command = [sys.executable, ROOT / "examples" / "racer.py", *ssh(serve("6 5 --bot 0.1"))]
    assert subprocess.check_output(command, text=True, timeout=60).startswith("You won!")


@needs_openssh
def test_openssh_is_refused_all_but_the_game_and_is_told_why(serve):
    server = serve()

    def attempt(command):
        done = subprocess.run(command, input="", capture_output=True, text=True, timeout=30)
        assert done.returncode and not done.stdout
        return done.stderr

    assert "exec request failed" in attempt([*ssh(server), "id"])
    assert "subsystem request failed" in attempt([*ssh(server, "-s"), "sftp"])
    assert "forwarding failed" in attempt(ssh(server, "-W", "{}:{}".format(*server.address)))
    assert "not this server's secret" in attempt(ssh(server, "-l", "root"))
    assert "which is the limit" in attempt(ssh(serve(MOST_UNKNOWN=0)))


def test_the_first_object_says_how_to_connect_and_each_start_has_a_new_secret(serve, home):
    first, second = serve().first, serve().first
    assert first["command"] == "ssh -p {port} {user}@127.0.0.1".format(**first)
    assert len(first["user"]) == 32 and first["user"] != second["user"]
    assert first["fingerprint"] == second["fingerprint"]
    assert [path.name for path in home.iterdir()] == ["ssh_host_key"]


@posix_only
async def test_the_key_is_private_and_is_the_one_whose_fingerprint_is_shown(serve, home):
    for _ in "made", "found with its mode changed":
        server = serve()
        assert stat.S_IMODE((home / "ssh_host_key").stat().st_mode) == 0o600
        (home / "ssh_host_key").chmod(0o644)
    key = (await server.connect()).get_server_host_key()
    assert key.get_fingerprint() == server.first["fingerprint"]


def test_the_invitation_says_how_to_let_others_in():
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        text = b"".join(server.stdout.readline() for _ in range(9)).decode()
        server.kill()
    assert re.search(r"ssh -p \d+ \w{32}@127\.0\.0\.1\s.*SHA256:.*--listen 0\.0\.0\.0", text, re.S)


def test_what_cannot_be_served_is_refused_with_the_cause(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        causes = {
            f"--port {taken.getsockname()[1]}": "Another program has that port",
            "--port 65536": "0 to 65535",
            "--bot 0": "pace",
            "1000 10": "at most 50",
        }
        for arguments, cause in causes.items():
            done = run("serve", *arguments.split())
            assert done.code == 2 and cause in done.err
    (home / "ssh_host_key").write_text("not a key")
    assert "It is damaged" in run("serve", "--port", 0).err


def test_without_the_extra_it_says_how_to_get_it():
    program = "import sys; sys.modules['asyncssh'] = None; from sweeper.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "serve"], capture_output=True, text=True)
    assert done.returncode == 2 and "pip install '.[serve]'" in done.stderr
