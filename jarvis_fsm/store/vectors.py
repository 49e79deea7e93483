"""The stored vectors of lines and of the rules' examples. Here a vector is only bytes.

Triggers in the schema queue each new line for indexing, and delete a vector together with its line.
"""

import json
import sqlite3
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from jarvis_fsm.store.database import writing

_MODEL_KEY = "vectors"
_IDS = "SELECT value FROM json_each(?)"


class LineVector(NamedTuple):
    line_id: int
    spoken_at: float
    vector: bytes


class Vectors:
    """The methods that write raise `WriteError`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def use_model(self, identity: str) -> None:
        """If another model made the vectors, drop them and queue every line again."""
        row = (_MODEL_KEY, json.dumps(identity))
        if self._connection.execute("SELECT 1 FROM state WHERE key = ? AND data = ?", row).fetchone():
            return
        with writing(), self._connection:
            self._connection.execute("INSERT OR IGNORE INTO unindexed_lines SELECT line_id FROM line_vectors")
            self._connection.execute("DELETE FROM line_vectors")
            self._connection.execute("DELETE FROM example_vectors")
            self._connection.execute("INSERT OR REPLACE INTO state (key, data) VALUES (?, ?)", row)

    def count_waiting(self) -> int:
        return int(self._connection.execute("SELECT count(*) FROM unindexed_lines").fetchone()[0])

    def waiting(self, limit: int) -> dict[int, str]:
        """The texts of the lines that have no vector, by id, the last to arrive first."""
        rows = self._connection.execute(
            "SELECT line_id, data FROM unindexed_lines JOIN lines ON id = line_id ORDER BY line_id DESC LIMIT ?",
            (limit,),
        )
        return {line_id: json.loads(data)["utterance"]["text"] for line_id, data in rows}

    def add(self, vectors: Mapping[int, bytes]) -> list[LineVector]:
        """Store the vectors of those lines that still wait for one, and give them. An erased line waits no longer."""
        waiting = self._connection.execute(
            f"SELECT id, spoken_at FROM unindexed_lines JOIN lines ON id = line_id WHERE line_id IN ({_IDS})",
            (json.dumps([*vectors]),),
        )
        rows = [LineVector(line_id, spoken_at, vectors[line_id]) for line_id, spoken_at in waiting]
        with writing(), self._connection:
            self._connection.executemany("INSERT INTO line_vectors VALUES (?, ?, ?)", rows)
            self._connection.executemany(
                "DELETE FROM unindexed_lines WHERE line_id = ?", (row[:1] for row in rows)
            )
        return rows

    def of_lines(self, line_ids: Sequence[int]) -> dict[int, bytes]:
        query = f"SELECT line_id, vector FROM line_vectors WHERE line_id IN ({_IDS})"
        return dict(self._connection.execute(query, (json.dumps([*line_ids]),)))

    def after(self, line_id: int, limit: int) -> list[tuple[int, float, bytes]]:
        """The next vectors in the order of their lines' ids, with the fields of `LineVector`."""
        query = (
            "SELECT line_id, spoken_at, vector FROM line_vectors WHERE line_id > ? ORDER BY line_id LIMIT ?"
        )
        return self._connection.execute(query, (line_id, limit)).fetchall()

    def of_examples(self) -> dict[str, bytes]:
        return dict(self._connection.execute("SELECT text, vector FROM example_vectors"))

    def add_examples(self, vectors: Mapping[str, bytes], wanted: Collection[str]) -> None:
        """Store these, and drop every example that is no longer `wanted`."""
        with writing(), self._connection:
            self._connection.executemany(
                "INSERT OR REPLACE INTO example_vectors VALUES (?, ?)", vectors.items()
            )
            unwanted = ((text,) for text in self.of_examples() if text not in wanted)
            self._connection.executemany("DELETE FROM example_vectors WHERE text = ?", unwanted)
