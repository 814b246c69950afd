"""Stress-tests the real firmware with seeded card events, and with every fault switched on."""

from collections import Counter
from contextlib import closing
from random import Random

from companion.games.wizard.rules.map import Map
from companion.squares import column_and_row
from tests.support.boards import STEP_SECONDS, Host, ntag
from tests.support.chips import Fault, RealFirmware

EVENTS_BETWEEN_CHECKS = 25
# A hung reader waits for the next hard reset, which comes round after 32 sweeps at most.
SECONDS_TO_RECOVER = 25
# A report may trail the truth by this long: a slow sweep, and then the whole state sent again.
SECONDS_BEHIND = 3

_PASSING_FAULTS = (Fault.DEAF, Fault.FORGETFUL, Fault.OVERHEATED, Fault.HUNG)


class Storm:
    """A Storm moves cards and injects faults at random, and checks what the host is told."""

    def __init__(self, board, map_: Map, chance):
        self.board, self.map, self.chance = board, map_, chance
        self.host = Host(board, map_.spaces)
        self.counts = Counter()
        self.pile = [ntag(number) for number in range(50)] + [chance.randbytes(4) for _ in range(10)]
        self.stacks = {}
        self._stuck, self._echoes, self._last_within_reach, self._heard = set(), {}, {}, {}

    def run(self, events):
        self.board.set_noise(20, 20)
        self.host.wire.spoil = self._noisy_line
        for number in range(1, events + 1):
            self._handle_a_card()
            if self.chance.random() < 0.3:
                self._inject_a_fault()
            self._wait(self.chance.uniform(0.05, 0.6))
            if number % EVENTS_BETWEEN_CHECKS == 0 or number == events:
                self._check()

    def _noisy_line(self, data):
        return bytes(self.chance.randrange(256) if self.chance.random() < 2e-4 else byte for byte in data)

    def _wait(self, seconds):
        for _ in range(max(1, round(seconds / STEP_SECONDS))):
            for square, stack in self.stacks.items():
                for uid in stack:
                    for reached in (square, self._echoes.get(square)):
                        self._last_within_reach[reached, uid] = self.host.now
            self.host.step()
            self._audit(self.host.heard or {})

    def _audit(self, heard):
        for square, uid in heard.items() - self._heard.items():
            if isinstance(uid, bytes):
                last_there = self._last_within_reach.get((square, uid), -SECONDS_BEHIND)
                self.counts["tags reported"] += 1
                self.counts["wrong tags"] += self.host.now - last_there >= SECONDS_BEHIND
        self._heard = heard or self._heard

    def _put(self, square, stack, echo=None):
        self.board.clear(square)
        for depth, uid in enumerate(stack):
            self.board.lay(square, uid, also_on=echo, weak=depth > 0 and self.chance.random() < 0.5)
        self._echoes[square] = echo
        self.stacks = {at: cards for at, cards in {**self.stacks, square: stack}.items() if cards}

    def _take(self, square):
        *under, top = self.stacks[square]
        self._put(square, under)
        return top

    def _drop(self, square, uid):
        self._put(square, [*self.stacks.get(square, ()), uid])

    def _neighbour(self, square):
        return self.chance.choice(
            [at for at in self.map.neighbours[square].values() if at in self.map.spaces]
        )

    def _handle_a_card(self):
        free = [square for square in self.map.spaces if square not in self.stacks]
        taken, choice = list(self.stacks), self.chance.choice
        kinds = ["lay"] * 3 * bool(free and self.pile) + ["lift", "lift", "move", "slide", "swap"] * bool(
            taken
        )
        self.counts[kind := choice(kinds + ["stack"] * bool(taken and self.pile))] += 1
        if kind in ("lay", "stack"):
            self._drop(choice(free if kind == "lay" else taken), self.pile.pop(0))
        elif kind == "lift":
            self.pile.append(self._take(choice(taken)))
        elif kind == "move":
            self._drop(choice(free or taken), self._take(choice(taken)))
        elif kind == "swap":
            one, other = choice(taken), choice(taken)
            first, second = self.stacks[one], self.stacks[other]
            self._put(one, second)
            self._put(other, first)
        else:
            square = choice(taken)
            for _ in range(self.chance.randint(2, 4)):
                uid, square = self._take(square), self._neighbour(square)
                self._drop(square, uid)
                self._wait(self.chance.uniform(0.04, 0.16))

    def _inject_a_fault(self):
        square = self.chance.choice(list(self.stacks) * 2 + list(self.map.spaces))
        stack = self.stacks.get(square, [])
        kinds = [*_PASSING_FAULTS, Fault.MISO_HIGH, Fault.MISO_LOW, Fault.MANGLING, "dropout", "echo"] * 2
        kind = self.chance.choice([*kinds, "reset", "jam"])
        self.counts["faults"] += 1
        if isinstance(kind, Fault):
            self.board.spoil(square, kind)
            if kind in (Fault.MISO_HIGH, Fault.MISO_LOW):
                self._stuck.add(square)
        elif kind == "dropout":
            self._put(square, [])
            self._wait(self.chance.uniform(0.02, 0.2))
            self._put(square, stack)
        elif kind == "echo":
            self._put(square, stack, echo=self._neighbour(square))
        else:
            getattr(self.board, kind)()

    def _check(self):
        """Mends what needs a hand, and checks that the firmware mends the rest. The noise stays on."""
        while self._stuck:
            self.board.spoil(self._stuck.pop(), Fault.NONE)
        for square in sorted(self.stacks, key=column_and_row):
            if self._echoes.get(square):
                self._put(square, self.stacks[square])
        truth = {
            square: stack[0] if len(stack) == 1 else "collision" for square, stack in self.stacks.items()
        }
        self._wait(1)
        deadline = self.host.now + SECONDS_TO_RECOVER
        while (
            not (agrees := self.host.settled == truth and self.host.link.state) and self.host.now < deadline
        ):
            self._wait(STEP_SECONDS)
        self.counts["checks"] += 1
        self.counts["checks failed"] += not agrees


def storm(map_, events, seed, fields=1):
    with closing(RealFirmware(map_.spaces, seed)) as board:
        session = Storm(board, map_, Random(seed))
        session.host.link.fields = fields
        session.run(events)
        return {**session.counts, "crowded fields": board.log.crowdings, "seconds": round(session.host.now)}
