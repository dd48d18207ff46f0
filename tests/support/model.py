"""The rules again, slowly and plainly, with sets. It takes each draw of chance as given."""

from sweeper.engine.topology import SQUARE
from tests.support.brute_force import around, cells_of


class Model:
    def __init__(self, rows, rules, topology=SQUARE):
        self.around = lambda cell: around(rows, cell, topology)
        self.rules = rules
        self.cells = cells_of(rows)
        self.shape = rows
        self.bombs = set(cells_of(rows, "*"))
        self.face = dict.fromkeys(self.cells, "#")
        self.lives = rules.lives
        self.limit = max(rules.time_limit, rules.seconds_per_bomb * len(self.bombs)) or None
        self.state, self.reason = "playing", None
        self.elapsed = self.safe_digs = self.sweeps = 0
        self.digs_left = None
        self.started = self.immunity = False

    def having(self, faces):
        return {cell for cell, face in self.face.items() if face in faces}

    def number(self, cell):
        return len(self.bombs.intersection(self.around(cell)))

    def open(self, cell, faces):
        faces[cell] = ".12345678"[self.number(cell)]
        if faces[cell] == "." and self.rules.flood:
            for other in self.around(cell):
                if faces[other] in "#?":
                    self.open(other, faces)

    def settle(self):
        safe = set(self.cells) - self.bombs
        if not self.lives:
            self.state, self.reason = "lost", "bomb"
        elif safe <= self.having(".12345678/") and self.having(".12345678"):
            self.state, self.reason = "won", "cleared"
        elif (
            self.rules.flag_win
            and not safe & self.having("F")
            and self.bombs <= self.having("F*X/")
            and self.having("F*")
        ):
            self.state, self.reason = "won", "flagged"
        elif self.digs_left == 0 and not self.rules.flag_win and not self.sweeps:
            self.state, self.reason = "lost", "digs"

    def wait(self, seconds):
        if self.started and self.state == "playing":
            self.elapsed += seconds
            if self.limit is not None and self.elapsed >= self.limit:
                self.elapsed, self.state, self.reason = self.limit, "lost", "time"

    def allows(self, letter, cell):
        face, near = self.face[cell], [self.face[other] for other in self.around(cell)]
        if letter in "DC" and self.digs_left == 0:
            return False
        if letter == "C":
            marked = sum(other in "F*X" for other in near)
            return face == ".12345678"[marked] and any(other in "#?" for other in near)
        allowed = {"D": "#?", "F": "#?", "UF": "F", "Q": "#F", "UQ": "?", "S": "#?F" * self.sweeps}
        return face in allowed[letter]

    def dig(self, cell):
        if self.digs_left:
            self.digs_left -= 1
        if cell not in self.bombs:
            self.open(cell, self.face)
            self.safe_digs += 1
        elif self.immunity:
            self.face[cell] = "*"
        else:
            self.face[cell] = "X"
            self.lives -= 1
        self.settle()

    def move(self, letter, cell):
        self.started = True
        near = self.around(cell)
        if letter in "DC":
            for target in [cell] if letter == "D" else near:
                if self.state == "playing" and self.digs_left != 0 and self.face[target] in "#?":
                    self.dig(target)
            self.immunity = False
            return
        if letter == "S":
            self.sweeps -= 1
            for target in self.having("#?F").intersection([cell, *near]):
                if target in self.bombs:
                    self.face[target] = "*"
                else:
                    self.open(target, self.face)
        else:
            self.face[cell] = {"F": "F", "Q": "?"}.get(letter, "#")
        self.settle()

    def fewest_digs(self):
        faces = {cell: "#" if face == "F" else face for cell, face in self.face.items()}
        digs = 0
        for cell in sorted(set(self.cells) - self.bombs, key=self.number):
            if faces[cell] in "#?":
                self.open(cell, faces)
                digs += 1
        return digs

    def effect(self, name, target):
        self.started = True
        if name in ("reveal", "close"):
            pool = self.having("#?") & (self.bombs if name == "reveal" else set(self.cells))
            assert target in pool if pool else target is None
            if target:
                self.face[target] = "*" if name == "reveal" else "/"
        elif name == "limit":
            digs = self.fewest_digs() + 2
            self.digs_left = digs if self.digs_left is None else min(digs, self.digs_left)
        elif name.endswith("time") and self.limit is not None:
            self.limit = max(self.elapsed, self.limit + (30 if name == "add-time" else -30))
        self.lives += name == "life"
        self.sweeps += name == "sweep"
        self.immunity |= name == "immunity"
        self.settle()
        self.wait(0)

    def expected(self):
        rows = range(len(self.shape))
        return {
            "board": [
                "".join(face for (r, _), face in self.face.items() if r == row) for row in rows
            ],
            "state": self.state,
            "reason": self.reason,
            "bombs_left": len(self.bombs) - len(self.having("F*X")),
            "lives": self.lives,
            "detonated": len(self.having("X")),
            "safe_digs": self.safe_digs,
            "elapsed": self.elapsed,
            "time_left": None if self.limit is None else self.limit - self.elapsed,
            "digs_left": self.digs_left,
            "immunity": self.immunity,
            "sweeps": self.sweeps,
        }
