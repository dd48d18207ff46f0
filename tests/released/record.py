"""Record what the installed release answers. Usage: python -m tests.released.record"""

import json
import os
import tempfile
from random import Random

from .command import HERE, cases, objects, sweeper

EFFECTS = ["reveal", "life", "add-time", "sweep", "immunity", "limit", "close", "cut-time"]

# Wording, the coach's choice, and a measured speed may all change.
UNPINNED = {"message", "hint", "games_per_second"}

SMALL = "play --board small.board"
WRITTEN_GAMES = {
    "classic, cleared": (f"{SMALL} --rules classic", "D 6 6; D 1 2; D 1 1; UNDO; REDO"),
    "classic, lost": (f"{SMALL} --rules classic", "D 2 1; WAIT 7; D 1 1; F 1 3; UNDO; E"),
    "challenge, flagged": (SMALL, "F 1 1; F 6 6; F 1 3; UF 6 6"),
    "challenge, detonations": (SMALL, "D 1 1; D 1 1; D 2 1; C 2 1; D 1 3; D 6 6"),
    "plus, out of time": (f"{SMALL} --rules plus", "WAIT 9; F 1 1; WAIT 239; WAIT 1; UNDO"),
    "out of digs": (f"{SMALL} --no-flag-win", "EFFECT limit; D 2 1 2 2 2 3; D 2 4; D 1 4"),
    "modes": (SMALL, "2 1; M; 1 1; 1 1; M; 1 3; 1 3; Q 1 3; F 1 3; M; F; 2 2; C 2 1"),
    "spellings": (SMALL, "d 2,1; D2 2; dig (2, 3); flag 1 1 # sure; unflag 1 1; question 1 1"),
    "refused moves": (
        SMALL,
        "D 2 1; D 2 1; F 1 1; 2 1; D 2 1; D 1 1; F 1 1; UF 3 3; UQ 3 3; C 3 3; S 3 3; D 7 1; "
        "F 4 4 2 1 5 5; REDO",
    ),
    "looking": (SMALL, "D 6 6; B; LOOK 1; LOOK 1 1; SCROLL 2 2; H; PAUSE; DIAG; DIAG ON; DIAG OFF"),
    "the coach": ("play beginner --seed 3", "D 5 5; ODDS; WHY 1 1; HINT"),
    "new games": ("play 9 8 --seed 5", "D 5 5; R; D 5 5; R 20 seed 9; D 1 1; hard; expert; D 8 8"),
    "a save": ("play easy --seed 1", "D 5 5; Y; WAIT 3; M; SAVE game; R; LOAD game; UNDO; REDO"),
    "exports": (SMALL, "D 2 1; EXPORT mine; EXPORT text"),
    "a start cell": ("play --board start.board", "B; F 1 1; R; F 1 1 3 5"),
    "no board named": ("play", "D 5 5; N; QUIT; D 1 1"),
}
RANDOM_GAMES = [
    *(f"play 8x7 9 --rules {rules} --seed 2" for rules in ("classic", "challenge", "plus")),
    *(f"play hard --effects accept --lives 9 --seed {seed}" for seed in range(3)),
    "play easy --no-guess --effects accept --seed 4",
    "play 9 20 --first-dig opening --no-flag-win --seed 6",
    "play 9 20 --first-dig any --no-flood --time-limit 60 --seed 7",
]
JSON_OUTPUTS = [
    *(f"generate {level} --seed 11" for level in ("easy", "hard", "beginner", "intermediate")),
    "generate expert --seed 4294967295 --count 2",
    "generate 6 30 --count 2",
    "generate beginner --no-guess --count 4",
    "generate expert --no-guess --seed 7",
    "generate 12x9 45 --no-guess --count 3",
    "analyse small.board",
    "analyse 5x4:4,1,m1695e",
    "analyse position.txt --bombs 3",
    "stats",
]
RAW_OUTPUTS = [
    f"generate 9x7 9 --no-guess --seed 3 --format {name}"
    for name in ("text", "mbf", "tatham", "link")
]


def pinned(reply):
    return {key: value for key, value in reply.items() if key not in UNPINNED}


def random_lines(arguments, effect=None):
    """Mostly sensible moves, chosen with the layout in sight so that the game lasts."""
    random = Random(f"{arguments} {effect}")
    lines = ["D 4 4"]
    layout = objects(arguments, [*lines, "E"])[-1]["layout"]

    def cell(faces):
        return random.choice(
            [
                f"{row} {col}"
                for row, cells in enumerate(layout, 1)
                for col, face in enumerate(cells, 1)
                if face in faces
            ]
        )

    if effect:
        lines += [f"EFFECT {effect}", f"S {cell('*')}", f"EFFECT {effect}", f"D {cell('*')}"]
    for _ in range(14 if effect else 30):
        dig = f"D {cell('.12345678')}"
        others = [f"F {cell('*')}", f"C {cell('12')}", f"S {cell('*')}", "Y", "WAIT 2", "UNDO"]
        lines.append(random.choice([dig, dig, dig, dig, *others]))
    return [*lines, f"D {cell('*')}", "E"]


def transcript(arguments, lines):
    """The first reply whole, and of each later one the keys that changed or went."""
    replies, before = [], {}
    for reply in map(pinned, objects(arguments, lines)):
        changed = {key: value for key, value in reply.items() if before.get(key, ...) != value}
        replies.append({"changed": changed, "gone": sorted(before.keys() - reply.keys())})
        before = reply
    return {"arguments": arguments, "lines": lines, "replies": replies}


def transcripts():
    for name, (arguments, lines) in WRITTEN_GAMES.items():
        yield name, transcript(arguments, lines.split("; "))
    for arguments in RANDOM_GAMES:
        yield arguments, transcript(arguments, random_lines(arguments))
    for effect in EFFECTS:
        arguments = "play 9 14 --rules plus --lives 3 --seed 8"
        yield f"the effect {effect}", transcript(arguments, random_lines(arguments, effect))


def outputs():
    for arguments in JSON_OUTPUTS:
        yield arguments, {"objects": list(map(pinned, objects(arguments)))}
    for arguments in RAW_OUTPUTS:
        yield arguments, {"bytes": sweeper(arguments).stdout.decode("latin-1")}


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["SWEEPER_HOME"] = folder
        for file, found in ("transcripts.jsonl", transcripts()), ("outputs.jsonl", outputs()):
            known = {case["name"] for case in cases(file)}
            with (HERE / file).open("a") as out:
                for name, case in found:
                    if name not in known:
                        print(json.dumps({"name": name} | case), file=out)


if __name__ == "__main__":
    main()
