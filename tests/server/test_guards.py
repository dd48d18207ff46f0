"""Each guard of the server is tried, on loopback, and the game must still work afterwards."""

import asyncio
import socket
from contextlib import suppress

import asyncssh
import pytest

from sweeper.server import limits
from tests.support.paths import ROOT, posix_only


async def still_works(server):
    assert (await (await server.join()).say("RULES"))["ok"]


async def test_only_the_secret_is_let_in(serve):
    server = serve()
    secret = server.first["user"]
    for user in "root", secret[:-1], secret + "0", secret.upper() + "X", "é" * 32:
        with pytest.raises(asyncssh.Error, match="not this server's secret"):
            await server.connect(user, password=secret)
    await still_works(server)


async def test_there_is_no_command_and_no_sftp(serve, tmp_path):
    connection = await serve().connect()
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.run("touch touched")
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.start_sftp_client()
    assert not (tmp_path / "touched").exists()


async def test_no_port_is_forwarded(serve):
    connection = await serve().connect()
    with socket.create_server(("127.0.0.1", 0)) as target:
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection(*target.getsockname())
        target.setblocking(False)
        with pytest.raises(BlockingIOError):
            target.accept()
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.start_server(lambda host, port: None, "127.0.0.1", 0)


@posix_only
async def test_no_socket_agent_or_display_is_forwarded(serve, tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    server = serve()
    connection = await server.connect()
    with socket.socket(socket.AF_UNIX) as target:
        target.bind("target")
        target.listen()
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_unix_connection("target")
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.start_unix_server(lambda: None, "made")
    with pytest.raises(asyncssh.ChannelOpenError, match="X11"):
        await connection.create_process(x11_forwarding=True, x11_display=":0", x11_auth_path="none")
    with_agent = await server.connect(agent_forwarding="target")
    await (await with_agent.create_process()).stdout.readline()
    assert not list((tmp_path / "temporary").iterdir())  # An agent's socket would be there.


async def test_a_guest_has_none_of_the_hosts_settings_and_leaves_nothing(serve, home):
    home.mkdir()
    (home / "config.toml").write_text('theme = "ascii"\nname = "Host"\n')
    screen = await serve().screen()
    text = await screen.stdout.readuntil("lobby>")
    assert "⚑" in text and "Host" not in text
    screen.stdin.write("set theme light\r")
    await screen.stdout.readuntil("theme is now light")
    screen.stdin.write("load ../\t\x15\x18\x05\x1a\x1b999999\x1bu\x15games\r")
    await screen.stdout.readuntil("GAMES")
    assert sorted(path.name for path in home.iterdir()) == ["config.toml", "ssh_host_key"]
    assert "light" not in (home / "config.toml").read_text()


async def test_a_connection_has_one_game_and_must_ask_for_it(serve):
    server = serve(START_SECONDS=1)
    connection, silent = await server.connect(), await server.connect()
    game = await connection.create_process()
    with pytest.raises(asyncssh.ChannelOpenError, match="one game"):
        await connection.create_process()
    await silent.wait_closed()
    game.stdin.write("RULES\n")
    await game.stdout.readuntil("Flags do not win")


async def test_players_are_limited_and_a_place_is_freed_by_leaving(serve):
    server = serve(MOST_PLAYERS=2)
    first, _ = await server.join(), await server.join()
    with pytest.raises(asyncssh.Error, match="2 players"):
        await server.connect()
    await first.say("QUIT")
    await first.process.wait()
    await still_works(server)


@pytest.mark.parametrize(
    ("limit", "refusal"), [("MOST_CONNECTIONS", "3 connections,"), ("MOST_UNKNOWN", "logging in")]
)
async def test_connections_that_say_nothing_are_limited_and_timed_out(serve, limit, refusal):
    server = serve(**{limit: 3}, LOGIN_SECONDS=3)
    silent = [await asyncio.open_connection(*server.address) for _ in range(3)]
    for reader, _ in silent:
        await reader.readline()
    with pytest.raises(asyncssh.Error, match=refusal):
        await server.connect()
    for reader, writer in silent:
        await reader.read()
        writer.close()
    await still_works(server)


async def test_attempts_are_limited_but_those_inside_play_on(serve):
    server, refusals = serve(ATTEMPTS_AT_ONCE=4, ATTEMPTS_A_SECOND=0.01), []
    inside = await server.join()
    for _ in range(5):
        with pytest.raises(asyncssh.Error) as refusal:
            await server.connect("guess")
        refusals.append("Too many attempts" in str(refusal.value))
    assert refusals == [False, False, False, True, True]
    assert (await inside.say("RULES"))["ok"]


async def test_an_idle_guest_is_sent_away(serve):
    server = serve(IDLE_MINUTES=0.01)
    program, screen = await server.join(), await server.screen()
    assert "idle" in (await program.last_object())["message"]
    assert "idle" in (await screen.wait()).stdout


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("x" * 1001 + "\n", "longer than 1,000"),
        ("x" * 1002, "longer than 1,000"),
        ("B\n" * 5000, "too fast"),
        ("x" * 1_000_000, "longer than 1,000|too fast"),
    ],
    ids=["long line", "endless line", "many lines", "a megabyte"],
)
async def test_a_program_past_a_limit_is_told_why(serve, text, refusal):
    server = serve()
    program = await server.join()
    assert "no command" in (await program.say("x" * 1000))["message"]
    program.process.stdin.write(text)
    last = await program.last_object()
    assert not last["ok"] and any(words in last["message"] for words in refusal.split("|"))
    await still_works(server)


async def test_a_screen_past_a_limit_is_told_why(serve):
    server = serve()
    screen = await server.screen(term_size=(60_000, 60_000))
    screen.stdin.write("x" * 1001)
    await screen.stdout.readuntil("longer than 1,000")
    screen.stdin.write("\x1b[200~name Ann\nbot\n\x1b[201~")
    await screen.stdout.readuntil("bot")
    for keys, refusal in ("\x1b[200~" + "x" * 5000, "A paste"), ("j" * 100_000, "too fast"):
        screen = await server.screen()
        await screen.stdout.readuntil("lobby>")
        screen.stdin.write(keys)
        assert refusal in (await screen.wait()).stdout
    narrow = await server.screen(term_size=(1, 1))
    narrow.stdin.write("help all\rquit\r")
    assert (await narrow.wait()).exit_status == 0
    assert "cannot draw" in (await (await server.screen("dumb")).wait()).stdout


async def test_fast_lines_wait_their_turn_while_others_are_answered(serve):
    server = serve(WORK_AT_ONCE=0.005)
    fast, other = await server.join(), await server.join()
    fast.process.stdin.write("RULES\n" * 300 + "NAME done\n")
    for _ in range(3):
        assert (await other.say("RULES"))["rivals"][0]["name"] != "done"
    await fast.until(name="done")
    assert [one["line"] for one in fast.heard if one["line"]] == list(range(1, 302))


async def test_a_guest_who_stops_reading_is_dropped(serve):
    server = serve(MOST_UNREAD=20_000)
    deaf = await (await server.connect()).create_process(window=1000)
    deaf.channel.pause_reading()
    other = await server.join()
    deaf.stdin.write("HELP ALL\n" * 200)
    assert (await other.until(rivals=[]))["race"] == "lobby"


async def test_a_flood_that_the_game_never_sees_is_cut_off(serve):
    server = serve(BYTES_AT_ONCE=50_000)
    connection = await server.connect()
    await connection.create_process()
    with suppress(OSError):
        for _ in range(200):
            connection.send_debug("x" * 1000)
    await connection.wait_closed()
    await still_works(server)


def test_the_manual_states_the_limits():
    manual = " ".join((ROOT / "docs" / "hosting.rst").read_text().split())
    for words in (
        f"{limits.MOST_PLAYERS} players, and {limits.MOST_CONNECTIONS} connections",
        f"may have {limits.MOST_UNKNOWN} that are logging in",
        f"{limits.ATTEMPTS_AT_ONCE} at once from one address, and then {limits.ATTEMPTS_A_SECOND}",
        f"Idle time {limits.IDLE_MINUTES} minutes",
        f"{limits.WORK_AT_ONCE / limits.LEAST_WORK:.0f} lines at once",
        f"then {limits.WORK_A_SECOND / limits.LEAST_WORK:.0f} a second",
        f"{limits.MOST_LINES_WAITING:,} of them or {limits.MOST_WAITING // 1024} KB",
        f"{limits.BYTES_AT_ONCE // 1024} KB at once and then {limits.BYTES_A_SECOND // 1024} KB",
        "{} columns and {} lines".format(*limits.LARGEST_SCREEN),
    ):
        assert words in manual
