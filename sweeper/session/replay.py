"""The activity of watching a game again, at its own pace or a step at a time."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from typing import ClassVar

from sweeper.engine.mouse import Buttons, MouseAction, Place, cell_at
from sweeper.engine.play.history import Entry, History
from sweeper.engine.play.turn import Turn
from sweeper.session.game import words
from sweeper.session.game.playing import GameOnShow
from sweeper.session.reply import Pointer, Reply, Shortcut
from sweeper.session.sitting import Activity, Sitting
from sweeper.text import InputError, minutes

_SHOWN = ("play", "effect", "yes", "no", "undo", "redo", "end")
_MOST_MOVES = 6
_SLOWEST, _FASTEST = 1 / 16, 1024


class Replay(GameOnShow):
    """A *step* is an entry of the log that can be seen: a move, say, but not a pause."""

    kind = "replay"
    hotkeys: ClassVar = {
        **dict.fromkeys(["q", "Q", "escape"], "CLOSE"),
        "c-c": "QUIT",
        **dict.fromkeys(["+", "=", "up"], "FASTER"),
        **dict.fromkeys(["-", "down"], "SLOWER"),
        " ": "PLAY",
        "right": "NEXT",
        "left": "PREVIOUS",
        "home": "FIRST",
        "end": "LAST",
    }

    def __init__(
        self,
        sitting: Sitting,
        played: History,
        speed: float = 1,
        *,
        opener: Activity | None = None,
    ) -> None:
        """It is closed by going back to its ``opener``, or with none by ending the sitting.

        With no opener and no mouse, it closes at the last step, unless the player has steered it.
        """
        super().__init__(sitting)
        self._played, self._log = played, list(played.log)
        #: For each step, how many entries have been played once it is done. Step 0 is the start.
        self._ends = [0, *(at for at, entry in enumerate(self._log, 1) if entry.verb in _SHOWN)]
        if played.game.standing.reason == "time" and self._ends[-1] != len(self._log):
            self._ends.append(len(self._log))
        self._steps, self._done = len(self._ends) - 1, 0
        self._history = History(played.game.deal)
        self._speed, self._is_paused, self._opener = speed, False, opener
        self._closes_by_itself = not (opener or sitting.has_mouse)
        self._clock = 0.0  # Milliseconds of the game.
        self.focus = played.game.deal.start
        self._times, self._pointers = _track(played) if sitting.has_screen else ([], [])

    @property
    def history(self) -> History:
        return self._history

    def greet(self) -> Reply:
        return Reply(*words.opening(self.game), picture=self.board())

    def obey(self, line: str) -> Reply:
        self._closes_by_itself = False
        return super().obey(line)

    def on_enter(self) -> Reply:
        return self.play_or_pause()

    def close(self) -> Reply:
        return self.sitting.enter(self._opener) if self._opener else self.quit()

    def play_or_pause(self) -> Reply:
        self._is_paused = not self._is_paused and self._done < self._steps
        if not self._is_paused and self._done == self._steps:
            self._clock = 0
            return self._go_to(0)
        return Reply()

    def step(self, steps: int) -> Reply:
        reply = self._go_to(max(0, min(self._done + steps, self._steps)))
        self._is_paused, self._clock = True, self._time_of(self._done)
        self._move_pointer()
        return reply

    def jump(self, end: str) -> Reply:
        return self.step(self._steps if end == "last" else -self._steps)

    def change_speed(self, factor: float) -> Reply:
        self._speed = min(max(self._speed * factor, _SLOWEST), _FASTEST)
        return Reply()

    @property
    def news_due(self) -> float | None:
        if self._done == self._steps:
            return 0 if self._closes_by_itself else None
        passed = bisect_right(self._times, self._clock)
        due = min([self._time_of(self._done + 1), *self._times[passed : passed + 1]])
        return None if self._is_paused else max((due - self._clock) / self._speed, 0)

    def tick(self, milliseconds: int) -> Reply | None:
        if self.news_due is None:
            return None
        if self._done == self._steps:
            return self.quit()
        self._clock += milliseconds * self._speed
        self._move_pointer()
        due = self._done
        # A screen skips to the latest step, but a script is given every one.
        last = self._steps if self.sitting.has_screen else due + 1
        while due < last and self._time_of(due + 1) <= self._clock:
            due += 1
        return self._go_to(due) if due > self._done else None

    def last_words(self) -> list[str]:
        is_news = self._played.game.playing or not self.sitting.has_screen
        return [words.outcome(self._played.game)] if is_news and self._done == self._steps else []

    @property
    def title(self) -> str:
        if not self.sitting.has_screen:
            return ""
        state = "Paused" if self._is_paused else "Replay"
        return f"{state}: move {self._done} of {self._steps}, at {self._speed:g}x speed"

    @property
    def prompt(self) -> str:
        return "replay> "

    def shortcuts(self) -> Sequence[Shortcut]:
        verb = "play" if self._is_paused or self._done == self._steps else "pause"
        return [
            Shortcut("PLAY", verb.capitalize(), verb),
            Shortcut("PREVIOUS", "<", "back"),
            Shortcut("NEXT", ">", "on"),
            Shortcut("FASTER", "Faster", "faster"),
            Shortcut("SLOWER", "Slower", "slower"),
            Shortcut("FIRST", "First"),
            Shortcut("LAST", "Last"),
            Shortcut("CLOSE", "Close", "closes"),
            *super().shortcuts(),
        ]

    def _move_pointer(self) -> None:
        passed = bisect_right(self._times, self._clock)
        self.pointer = self._pointers[passed - 1] if passed else None

    def use_mouse(self, action: MouseAction, place: Place | None) -> str | None:
        """The pointer on show is the player's, and not the watcher's."""
        return None

    def _time_of(self, step: int) -> int:
        return self._log[self._ends[step] - 1].time if step else 0

    def _go_to(self, step: int) -> Reply:
        """Show the game after that step. Going back plays it again from the start."""
        if step <= self._done:
            self._history, self._done = History(self.game.deal), 0
        turn = Turn()
        for done in self.sitting.work.until_stopped("Playing", range(self._done, step)):
            for entry in self._log[self._ends[done] : self._ends[done + 1]]:
                turn = self._history.replay(entry)
                self.focus = turn.moves[-1].cell if turn.moves else self.focus
            self._done = done + 1
        if not self._done:
            return self.greet()
        reply, entry = Reply(picture=self.board(turn)), self._log[self._ends[self._done] - 1]
        if entry.verb in _SHOWN:
            reply.add(f"{minutes(entry.time // 1000)} > {_as_typed(entry)}.")
            reply.add(*words.narrate(turn, self.game))
        return reply


def _track(played: History) -> tuple[list[int], list[Pointer | None]]:
    """The time of each event of the mouse, and the pointer after it."""
    buttons, times, pointers = Buttons(), [], []
    for time, action, x, y in (event for entry in played.log for event in entry.mouse):
        buttons.act(action)
        times.append(time)
        pointers.append(Pointer.on(cell_at(played.game.grid, x, y), buttons))
    return times, pointers


def _as_typed(entry: Entry) -> str:
    moves = [str(move) for move in entry.moves[:_MOST_MOVES]]
    if len(entry.moves) > _MOST_MOVES:
        moves.append("...")
    return ", ".join(moves) or f"{entry.verb.upper()} {entry.effect or ''}".strip()


def replay(activity: Activity) -> Reply:
    sitting, latest = activity.sitting, activity.sitting.games.current
    if not latest or latest.history.game.playing:
        raise InputError("REPLAY is for a game that has just ended. GAMES lists the others.")
    return sitting.enter(Replay(sitting, latest.history, opener=activity))
