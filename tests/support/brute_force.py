"""Small positions, and their answers worked out the slow and plain way."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, product

from sweeper.engine.topology import SQUARE


def cells_of(rows, faces=None):
    return [
        (r, c)
        for r, row in enumerate(rows)
        for c, face in enumerate(row)
        if not faces or face in faces
    ]


def around(rows, cell, topology=SQUARE):
    return _around(len(rows[0]), len(rows), cell, *topology)


@cache
def _around(width, height, cell, grid, wrap):
    """By the distance between the cells' centres, which owes nothing to the product's steps."""

    def touches(row, col):
        down, across = row - cell[0], col - cell[1]
        if grid == "hex":
            across += (row % 2 - cell[0] % 2) / 2
            return 0.75 * down**2 + across**2 == 1
        return down**2 + across**2 in ((5,) if grid == "knight" else (1, 2))

    copies = list(product((-height, 0, height), (-width, 0, width))) if wrap else [(0, 0)]
    return [
        (r, c)
        for r, c in product(range(height), range(width))
        if any(touches(r + down, c + across) for down, across in copies)
    ]


def solved(plan, topology=SQUARE):
    """Rows of ``*`` and ``.``, with the numbers filled in."""
    bombs = set(cells_of(plan, "*"))
    return [
        [
            "*"
            if face == "*"
            else ".12345678"[len(bombs.intersection(around(plan, (r, c), topology)))]
            for c, face in enumerate(row)
        ]
        for r, row in enumerate(plan)
    ]


def random_size(random, widest, tallest, topology):
    if topology.wrap:
        return random.randint(5, 7), 6 if topology.grid == "hex" else random.randint(5, 6)
    return random.randint(1, widest), random.randint(1, tallest)


def fitting_layouts(rows, bombs, numbers=None, topology=SQUARE):
    """Every set of bombs that fits ``numbers`` (or all), and ``bombs`` unless that is None."""
    known = set(cells_of(rows, "*X"))
    numbers = cells_of(rows, ".12345678") if numbers is None else numbers
    demands = [
        (set(around(rows, (r, c), topology)), ".12345678".index(rows[r][c])) for r, c in numbers
    ]
    unknown = cells_of(rows, "#F?/")
    counts = range(len(unknown) + 1) if bombs is None else [bombs - len(known)]
    return [
        layout
        for count in counts
        if count >= 0
        for layout in map(known.union, combinations(unknown, count))
        if all(len(near & layout) == number for near, number in demands)
    ]


def chances_after_safe_digs(rows, layouts, cell, hidden, topology=SQUARE):
    """Each chance that the cell can have, once every provably safe cell has been dug."""
    safe = {at for at in hidden if not any(at in layout for layout in layouts)}
    if not safe:
        return {Fraction(sum(cell in layout for layout in layouts), len(layouts))}
    by_numbers = defaultdict(list)
    for layout in layouts:
        numbers = tuple(len(layout.intersection(around(rows, at, topology))) for at in sorted(safe))
        by_numbers[numbers].append(layout)
    return {
        chance
        for some in by_numbers.values()
        for chance in chances_after_safe_digs(rows, some, cell, hidden - safe, topology)
    }


def random_position(random, most_unknown=11, marks="####F?/", topology=SQUARE):
    """Rows and bombs of a small position that a real layout fits."""
    width, height = random_size(random, 6, 5, topology)
    density = random.uniform(0.1, 0.5)
    plan = [
        "".join("*" if random.random() < density else "." for _ in range(width))
        for _ in range(height)
    ]
    rows = solved(plan, topology)
    cells = sorted(
        cells_of(plan), key=lambda at: random.random() - 0.5 * (plan[at[0]][at[1]] == "*")
    )
    for number, (r, c) in enumerate(cells):
        if number < min(most_unknown, 0.6 * len(cells) + 1):
            rows[r][c] = random.choice(marks)
        elif rows[r][c] == "*":
            rows[r][c] = random.choice("*X")
    return ["".join(row) for row in rows], "".join(plan).count("*")


def lattice(side):
    """Lone numbers two cells apart, which no exact method can count."""
    rows = ["".join("2" if r % 2 and c % 2 else "#" for c in range(side)) for r in range(side)]
    return rows, side * side // 5
