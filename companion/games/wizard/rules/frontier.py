"""Takes one step of the route search's dynamic programme: it extends partial routes through one square.

All that the unswept part of a board needs to know about the pieces of route behind the sweep is where they
cross its edge and how those crossings pair up: the *frontier*. Partial routes with the same frontier are
merged. A 9 by 9 board has some thousands of frontiers at a time, against 10^15 routes.

A frontier is an integer with two bits for each crossing, left to right. Routes in a plane cannot cross, so
the two ends of each piece nest like brackets. A step's crossing enters its square from the left, and the
next one from above. After the step, the first leaves it downwards and the second to the right.
"""

from collections.abc import Iterator

from companion.games.wizard.rules.packed_scores import Layer, ScorePacking
from companion.games.wizard.rules.sweep_order import SweepStep
from companion.squares import MAX_SIDE, Square

EMPTY = 0
"""This is the frontier before a route is begun, and once it is whole."""

# What a crossing can be: unused, the left or right end of a piece, or tied to one end of the whole route.
_FREE, _OPEN, _CLOSE, _TIED = range(4)
_NEW_PIECE = _OPEN | _CLOSE << 2
_LOW_BITS = int("01" * 2 * MAX_SIDE, 2)  # the low bit of every crossing


def advance(layer: Layer, step: SweepStep, packing: ScorePacking) -> Layer:
    """Returns every frontier after the step, with its scores.

    A route pays one spare heart for each thorn that it takes, and for each heart that it misses.
    """
    shift = 2 * step.crossing
    unentered, passing, meeting = _by_entries(layer, shift, packing)
    if step.is_end:
        return _advance_over_end(unentered, passing, step, packing)
    thorns, hearts = -step.gain, step.gain
    after = packing.charged(packing.one_more_left_out(unentered) if step.is_card else dict(unentered), hearts)
    packing.merge(after, _closed(packing.charged(meeting, thorns), step))
    _lead_on(after, packing.charged(passing, thorns), step)
    if step.below and step.right:
        piece = _NEW_PIECE << shift
        for frontier, scores in packing.charged(unentered, thorns).items():
            after[frontier | piece] = scores
    return after


def exits(frontier: int, step: SweepStep) -> list[Square]:
    """Returns the squares by which a route with this frontier leaves the step's square."""
    crossings = enumerate((step.below, step.right), step.crossing)
    return [square for crossing, square in crossings if square and frontier >> 2 * crossing & 3]


def origins(frontier: int, step: SweepStep, layer: Layer) -> Iterator[tuple[int, bool]]:
    """Yields each frontier that the step could turn into this one, and whether the route uses its square."""
    shift = 2 * step.crossing
    down, right, rest = frontier >> shift & 3, frontier >> shift + 2 & 3, frontier & ~(15 << shift)
    if (down and right) or (step.is_end and (down or right)):
        yield rest, True
    elif kind := down or right:
        yield rest | kind << shift, True
        yield rest | kind << shift + 2, True
    else:
        if not step.is_end:
            yield rest, False
        yield from ((before, True) for before in _closing_to(frontier, step, layer))


def _by_entries(layer: Layer, shift: int, packing: ScorePacking) -> tuple[Layer, Layer, Layer]:
    """Splits the frontiers into those that enter the square by no side, by one, and by both.

    One that enters from above alone is rewritten as if it entered from the left.
    """
    left, both = 3 << shift, 15 << shift
    unentered, passing, meeting, from_above = {}, {}, {}, []
    for frontier, scores in layer.items():
        entering = frontier & both
        if not entering:
            unentered[frontier] = scores
        elif entering <= left:
            passing[frontier] = scores
        elif entering & left:
            meeting[frontier] = scores
        else:
            from_above.append((frontier ^ entering | entering >> 2, scores))
    packing.merge(passing, from_above)
    return unentered, passing, meeting


def _advance_over_end(unentered: Layer, passing: Layer, step: SweepStep, packing: ScorePacking) -> Layer:
    """Advances over the start or the castle, which the route must use, and by one side only."""
    after: Layer = {}
    packing.merge(after, _closed(passing, step))
    tied = _TIED << 2 * step.crossing
    _lead_on(after, {frontier | tied: scores for frontier, scores in unentered.items()}, step)
    return after


def _lead_on(after: Layer, passing: Layer, step: SweepStep) -> None:
    """Leads the piece in the square out by each road. No other case makes these frontiers, so none merge."""
    if step.below:
        after.update(passing)
    if step.right:
        down = 3 << 2 * step.crossing
        for frontier, scores in passing.items():
            after[frontier + 3 * (frontier & down)] = scores  # moves it up two bits, to the next crossing


def _closed(layer: Layer, step: SweepStep) -> list[tuple[int, int]]:
    shift = 2 * step.crossing
    return [
        (after, scores)
        for frontier, scores in layer.items()
        if (after := _close(frontier, shift)) is not None
    ]


def _closing_to(after: int, step: SweepStep, layer: Layer) -> Iterator[int]:
    """Yields the frontiers of `layer` that `_close` turns into `after`."""
    shift = 2 * step.crossing
    # Closing frees no crossing but the square's own, which rules out most frontiers cheaply.
    taken = (after | after >> 1) & _LOW_BITS
    left, above = 1 << shift, 4 << shift
    fitting = (taken | left, taken | above) if step.is_end else (taken | left | above,)
    for frontier in layer:
        if (frontier | frontier >> 1) & _LOW_BITS in fitting and _close(frontier, shift) == after:
            yield frontier


def _close(frontier: int, shift: int) -> int | None:
    """Joins the two pieces that meet in the square, or ends a lone one there.

    Returns the new frontier, or None if it could never become a route.
    """
    left, above = frontier >> shift & 3 or _TIED, frontier >> shift + 2 & 3 or _TIED
    rest = frontier & ~(15 << shift)
    if left == above == _TIED:
        return None if rest else EMPTY  # the route is whole, so nothing else may be left over
    if left == _TIED:
        return rest | _TIED << _partner(frontier, shift + 2, above)
    if above == _TIED:
        return rest | _TIED << _partner(frontier, shift, left)
    if left == above:
        inner = shift + 2 if left == _OPEN else shift
        return rest ^ (_OPEN ^ _CLOSE) << _partner(frontier, inner, left)
    closes_a_loop = left == _OPEN
    return None if closes_a_loop else rest


def _partner(frontier: int, shift: int, kind: int) -> int:
    """Returns the bit position of the bracket that matches this one."""
    direction, matching = (2, _CLOSE) if kind == _OPEN else (-2, _OPEN)
    depth = 1
    while depth:
        shift += direction
        found = frontier >> shift & 3
        if found == matching:
            depth -= 1
        elif found == kind:
            depth += 1
    return shift
