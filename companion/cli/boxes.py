"""This module opens a data folder's boxes for a command, whether or not a server is using that folder."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from companion.cli.folders import explaining_errors
from companion.games.wizard.boxes import Boxes
from companion.games.wizard.editions import EditionStore
from companion.hosting.journal import Journal
from companion.storage.calibration import Calibration
from companion.storage.database import Database, DatabaseError
from companion.storage.layout import JOURNAL_FILE
from companion.storage.lock import FolderInUse, locked


@contextmanager
def opened_boxes(editions: EditionStore, has_pictures: bool) -> Iterator[Boxes]:
    """Opens the boxes for a change. Beside a running server, only the editions' files can be changed."""
    folder = editions.data_folder
    with explaining_errors(folder, if_in_use="box.in-use"), ExitStack() as stack:
        if not (has_pictures or (folder / JOURNAL_FILE).exists()):
            yield stack.enter_context(copied_boxes(editions))
            return
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            stack.enter_context(locked(folder))
        except FolderInUse:
            with _read_only(stack.enter_context(_copy_of_journal(editions))) as copy:
                yield _boxes(editions, copy)
        else:
            yield _boxes(editions, stack.enter_context(closing(Database(folder / JOURNAL_FILE))))


@contextmanager
def copied_boxes(editions: EditionStore) -> Iterator[Boxes]:
    """Opens the boxes on a copy of the journal, which needs no lock."""
    with explaining_errors(editions.data_folder), _copy_of_journal(editions) as copy:
        yield _boxes(editions, copy)


def _boxes(editions: EditionStore, database: Database) -> Boxes:
    boxes = Boxes(editions, Calibration(database), Journal(database))
    boxes.carry_over()  # now, or a box that is about to be added would seem to be an old one
    return boxes


@contextmanager
def _copy_of_journal(editions: EditionStore) -> Iterator[Database]:
    with closing(Database(None)) as copy:
        if (journal := editions.data_folder / JOURNAL_FILE).exists():
            copy.read_from(journal)
        yield copy


@contextmanager
def _read_only(copy: Database) -> Iterator[Database]:
    """Refuses a change to a copy, where it would be lost."""
    with copy.transaction() as db:
        db.execute("PRAGMA query_only = ON")
    try:
        yield copy
    except DatabaseError:
        raise FolderInUse from None
