"""The SQLite database, and its migrations. A change is on disk before anyone is told of it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from json import JSONDecodeError
from pathlib import Path

from companion.games.message import printable

# Each takes the schema from one version to the next. One that has been released never changes.
_MIGRATIONS = (
    # Order comes from `number` and `version` alone: a Pi's clock jumps.
    """
    CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        code TEXT NOT NULL,
        header TEXT NOT NULL,
        deal_set INTEGER NOT NULL,
        finished INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX games_by_code ON games (code);
    CREATE TABLE entries (
        game TEXT NOT NULL REFERENCES games (id),
        version INTEGER NOT NULL,
        kind TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (game, version)
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE tags (uid BLOB PRIMARY KEY, card TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE ties (
        square TEXT PRIMARY KEY,
        socket_column INTEGER NOT NULL,
        socket_row INTEGER NOT NULL,
        UNIQUE (socket_column, socket_row)
    ) WITHOUT ROWID;
    CREATE TABLE pictures (
        number INTEGER PRIMARY KEY,
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        png BLOB NOT NULL
    );
    CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    """,
)
_SMALLEST_PAGE = 512
_SMALL_CACHE = "PRAGMA cache_size = 32"  # pages; a game is read once, and the system has a cache of its own
_SIGNS_OF_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_SIGNS_OF_GARBLING = ("Could not decode", "malformed JSON", "unsupported file format")
_GARBLED = "some of it is garbled"


class DatabaseError(Exception):
    """The database could not be read or written."""


class DamagedDatabase(DatabaseError):
    pass


class NewerDatabase(DatabaseError):
    pass


class Database:
    def __init__(self, path: Path | None) -> None:
        """With no path, nothing is kept."""
        self._lock = threading.Lock()
        with _translated():
            if path and path.exists():
                _examine(path)
            self._db = sqlite3.connect(path or ":memory:", check_same_thread=False)
        try:
            self._prepare()
        except DatabaseError:
            self._db.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def answers(self) -> bool:
        """Does not return while a thread is stuck in a transaction."""
        with self._lock:
            return True

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with _translated(), self._lock, self._db:
            yield self._db

    def _prepare(self) -> None:
        with self.transaction() as db:
            version = _version(db)
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = FULL")
            db.execute(_SMALL_CACHE)
            for reached, script in enumerate(_MIGRATIONS[version:], version + 1):
                db.executescript(f"BEGIN; {script} PRAGMA user_version = {reached}; COMMIT;")


def copy(path: Path, to: Path) -> None:
    """The database as it is at one moment, even while a server writes to it."""
    with _translated():
        _examine(path)
        with _read_only(path) as source, closing(sqlite3.connect(to)) as target:
            source.backup(target)


def _examine(path: Path) -> None:
    """Only reads, since merely closing a connection that may write would fold the log into the file."""
    size, log = path.stat().st_size, path.with_name(f"{path.name}-wal")
    # SQLite would take either for a new database, and throw the log away.
    if size < _SMALLEST_PAGE and (size or (log.exists() and log.stat().st_size)):
        raise DamagedDatabase("the file is cut short")
    with _read_only(path) as db:
        try:
            version = _version(db)
        except sqlite3.Error as error:
            if error.sqlite_errorname == "SQLITE_READONLY_ROLLBACK":
                return  # the very first start was cut short, and SQLite will undo it
            raise
        db.execute(_SMALL_CACHE)
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise DamagedDatabase("its pages do not fit together")
        with closing(sqlite3.connect(":memory:")) as model:
            model.executescript("".join(_MIGRATIONS[: max(version, 0)]))
            if version < 0 or _columns(db) != _columns(model):
                raise DamagedDatabase("its tables are not those of a journal")


def _version(db: sqlite3.Connection) -> int:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > len(_MIGRATIONS):
        raise NewerDatabase
    return int(version)


def _columns(db: sqlite3.Connection) -> set[tuple[bytes, bytes]]:
    db.text_factory = bytes  # a damaged name need not be text
    query = """
        SELECT it.name, part.name FROM sqlite_master AS it, pragma_table_info(it.name) AS part
        WHERE it.type = 'table' AND it.name NOT LIKE 'sqlite%'
    """
    return set(db.execute(query))


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except (UnicodeDecodeError, JSONDecodeError) as error:
        raise DamagedDatabase(_GARBLED) from error
    except sqlite3.Error as error:
        said = printable(str(error))
        if said.startswith(_SIGNS_OF_GARBLING):
            raise DamagedDatabase(_GARBLED) from None  # its own words may quote a game
        damaged = getattr(error, "sqlite_errorname", "").startswith(_SIGNS_OF_DAMAGE)
        raise (DamagedDatabase if damaged else DatabaseError)(said) from error
