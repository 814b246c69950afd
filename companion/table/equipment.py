"""What the host has taught the table: the card that each tag is on, and the square over each reader."""

from collections.abc import Collection, Mapping

from companion.table.database import Database


class Equipment:
    """Both mappings are replaced and never changed, so any thread may read them."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.tags: Mapping[bytes, str] = {}
        self.ties: Mapping[str, tuple[int, int]] = {}
        self._load()

    def change_tags(self, add: Mapping[bytes, str], drop: Collection[bytes] = ()) -> None:
        with self._database.transaction() as db:
            db.executemany("DELETE FROM tags WHERE uid = ?", [(uid,) for uid in drop])
            db.executemany("INSERT OR REPLACE INTO tags VALUES (?, ?)", add.items())
        self._load()

    def replace_ties(self, ties: Mapping[str, tuple[int, int]]) -> None:
        with self._database.transaction() as db:
            db.execute("DELETE FROM ties")
            db.executemany(
                "INSERT INTO ties VALUES (?, ?, ?)", [(at, *socket) for at, socket in ties.items()]
            )
        self._load()

    def _load(self) -> None:
        with self._database.transaction() as db:
            self.tags = dict(db.execute("SELECT uid, card FROM tags"))
            rows = db.execute("SELECT square, socket_column, socket_row FROM ties")
            self.ties = {square: (column, row) for square, column, row in rows}
