"""This module makes the sensors fail while people play. Each fault passes by itself after a while."""

from tests.support.boards import SPACES
from tests.support.chips import Fault
from tests.support.pi import PAD

FAULTS_A_TURN, OUTAGES_A_TURN = 1 / 5, 1 / 50


class Faults:
    def __init__(self, stage, chance):
        self.stage, self.chance = stage, chance
        self._small = [self.bump, self.lamp] + [self.dead_reader, self.dropout, self.echo, self.reset] * bool(
            stage.devices.board
        )
        self._outages = (
            [self.camera_out]
            + [self.board_out] * bool(stage.devices.board)
            + [self.pad_out] * bool(stage.devices.pad)
        )
        self._line = self._noisy
        if stage.devices.board:
            stage.devices.board.spoil = lambda data: self._line(data)

    def strike(self, counts):
        """At some moment of the coming turn."""
        for name, kinds, rate in (
            ("faults", self._small, FAULTS_A_TURN),
            ("outages", self._outages, OUTAGES_A_TURN),
        ):
            if self.chance.random() < rate:
                counts[name] += 1
                self.stage.later(self.chance.uniform(0, 2), self.chance.choice(kinds))

    def _noisy(self, data):
        return bytes(self.chance.randrange(256) if self.chance.random() < 2e-4 else byte for byte in data)

    def _somewhere(self):
        return self.chance.choice([*self.stage.table.stacks, *SPACES])

    def _for(self, least, most, then):
        self.stage.later(self.chance.uniform(least, most), then)

    def bump(self):
        if self.stage.phone:
            self.stage.lens.knock(self.chance)
        else:
            self.stage.lens.aim(aside=(self.chance.uniform(-8, 8), self.chance.uniform(-6, 6)))

    def lamp(self):
        self.stage.lens.aim(brightness=self.chance.uniform(0.5, 1))

    def dead_reader(self):
        self.stage.board.spoil(square := self._somewhere(), Fault.MISO_LOW)
        self._for(5, 30, lambda: self.stage.board.spoil(square, Fault.NONE))

    def dropout(self):
        self.stage.out_of_range.add(square := self._somewhere())
        self._for(0.05, 2, lambda: self.stage.out_of_range.discard(square))

    def echo(self):
        square = self._somewhere()
        near = self.stage.table.edition.map.neighbours[square].values()
        self.stage.echoes[square] = self.chance.choice([at for at in near if at in SPACES])
        self._for(2, 15, lambda: self.stage.echoes.pop(square, None))

    def reset(self):
        self.stage.board.reset()

    def board_out(self):
        self._line = lambda data: b""
        self._for(4, 15, lambda: setattr(self, "_line", self._noisy))

    def camera_out(self):
        if self.stage.phone:
            self.stage.phone.drop(self.stage.now, self.chance.uniform(4, 8))
        else:
            self.stage.webcam.unplugged = True
            self._for(4, 8, lambda: setattr(self.stage.webcam, "unplugged", False))

    def pad_out(self):
        self.stage.pi.chips.spoil(PAD, Fault.MISO_LOW)
        self._for(4, 15, lambda: self.stage.pi.chips.spoil(PAD, Fault.NONE))
