"""A journal and a backup in which a few bytes have changed."""

import shutil
from contextlib import closing, contextmanager

from companion.cli import backups
from companion.cli.folders import open_rooms
from companion.games.errors import BadInput
from companion.table.equipment import Equipment
from companion.table.rooms import JOURNAL_FILE, Rooms
from companion.text import words
from tests.support.games import auction_header


def _worn(data, chance):
    data, used = bytearray(data), [at for at, byte in enumerate(data) if byte]
    data[chance.choice(used)] = chance.randrange(256)
    return bytes(data)


@contextmanager
def stored(scratch):
    with closing(Rooms(scratch / "sound")) as rooms:
        rooms.create(auction_header())
        Equipment(rooms.database).change_tags({b"1234": "tee"})
    backups.back_up(scratch / "sound", scratch / "sound.zip")
    originals, folder = (scratch / "sound" / JOURNAL_FILE, scratch / "sound.zip"), scratch / "worn"

    def attempt(chance):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        original = chance.choice(originals)
        (path := folder / original.name).write_bytes(data := _worn(original.read_bytes(), chance))
        try:
            if path.suffix == ".zip":
                backups.restore(path, folder)
            with open_rooms(folder):
                return "accepted"
        except BadInput as error:
            said = words(error.message)
        assert said.isprintable()
        assert "Check the disk" not in said
        assert path.read_bytes() == data
        return "refused"

    yield attempt
