"""Small positions, and their answers worked out the slow and plain way."""

from itertools import combinations

from sweeper.engine.cells.layout import Layout


def cells_of(rows, faces=None):
    return [
        (r, c)
        for r, row in enumerate(rows)
        for c, face in enumerate(row)
        if not faces or face in faces
    ]


def around(rows, cell):
    return [
        (r, c)
        for r in range(max(cell[0] - 1, 0), min(cell[0] + 2, len(rows)))
        for c in range(max(cell[1] - 1, 0), min(cell[1] + 2, len(rows[0])))
        if (r, c) != cell
    ]


def fitting_layouts(rows, bombs, numbers=None):
    """Every set of bombs that fits ``numbers`` (or all), and ``bombs`` unless that is None."""
    known = set(cells_of(rows, "*X"))
    numbers = cells_of(rows, ".12345678") if numbers is None else numbers
    demands = [(set(around(rows, (r, c))), ".12345678".index(rows[r][c])) for r, c in numbers]
    unknown = cells_of(rows, "#F?/")
    counts = range(len(unknown) + 1) if bombs is None else [bombs - len(known)]
    return [
        layout
        for count in counts
        if count >= 0
        for layout in map(known.union, combinations(unknown, count))
        if all(len(near & layout) == number for near, number in demands)
    ]


def random_position(random, most_unknown=11, marks="####F?/"):
    """Rows and bombs of a small position that a real layout fits."""
    width, height = random.randint(1, 6), random.randint(1, 5)
    density = random.uniform(0.1, 0.5)
    plan = [
        "".join("*" if random.random() < density else "." for _ in range(width))
        for _ in range(height)
    ]
    rows = [list(row) for row in Layout.from_rows(plan).rows()]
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
