"""The schema, as the list of steps that build it. `PRAGMA user_version` counts the steps applied.

A released step is never edited; a change is a new step. Times are epoch seconds. `data` holds the
model's type as JSON, and the other columns are copies of the fields that queries need.
"""

import sqlite3
from collections.abc import Sequence
from datetime import UTC, datetime

from jarvis_fsm.store.index import index_terms

MIGRATIONS = (
    """
    CREATE TABLE state (key TEXT PRIMARY KEY, data TEXT NOT NULL) WITHOUT ROWID;

    CREATE TABLE lines (id INTEGER PRIMARY KEY, spoken_at REAL NOT NULL, data TEXT NOT NULL);
    CREATE INDEX lines_by_time ON lines (spoken_at);

    CREATE TABLE fires (
        id INTEGER PRIMARY KEY, heard_at REAL NOT NULL, state TEXT NOT NULL, open INTEGER NOT NULL,
        forgotten INTEGER NOT NULL, data TEXT NOT NULL
    );
    CREATE INDEX remembered_fires ON fires (id) WHERE NOT forgotten;
    CREATE INDEX fires_by_time ON fires (heard_at);
    CREATE INDEX retracted_fires ON fires (id) WHERE state = 'retracted' AND NOT forgotten;
    CREATE INDEX open_fires ON fires (id) WHERE open;

    CREATE TABLE charges (
        id INTEGER PRIMARY KEY AUTOINCREMENT, at REAL NOT NULL, account TEXT NOT NULL, mode TEXT NOT NULL,
        tokens INTEGER NOT NULL, data TEXT NOT NULL
    );
    CREATE INDEX charges_by_time ON charges (account, at);

    CREATE TABLE lessons (id INTEGER PRIMARY KEY, data TEXT NOT NULL);

    -- One row for each quarter of an hour, the largest step that every time zone's midnight falls on.
    CREATE TABLE attention (at INTEGER PRIMARY KEY, listened_seconds REAL NOT NULL, deaf_seconds REAL NOT NULL);

    -- Only a record that holds talk has a spoken_at.
    CREATE TABLE log (id INTEGER PRIMARY KEY AUTOINCREMENT, at REAL NOT NULL, spoken_at REAL, data TEXT NOT NULL);
    CREATE INDEX spoken_log ON log (spoken_at) WHERE spoken_at IS NOT NULL;

    CREATE VIRTUAL TABLE words USING fts5 (terms, source UNINDEXED, tokenize = 'porter ascii', columnsize = 0);

    CREATE TABLE parts (started_at REAL NOT NULL, ended_at REAL NOT NULL, account TEXT NOT NULL, data TEXT NOT NULL);

    -- The hours from which talk has been erased, until the exports and the file's free pages have lost it too.
    CREATE TABLE erased (at INTEGER PRIMARY KEY);
    """,
    """
    -- Fires are ordered by when they were spoken, and each task's own fields move into `details`.
    ALTER TABLE fires ADD COLUMN spoken_at REAL NOT NULL DEFAULT 0;
    UPDATE fires SET
        spoken_at = round((julianday(json_extract(data, '$.spoken_at')) - julianday('1970-01-01')) * 86400, 3),
        data = json_set(
            json_remove(data, '$.partial', '$.part', '$.parts_left', '$.sources'),
            '$.about', json(CASE json_extract(data, '$.task') WHEN 'minutes' THEN json_extract(data, '$.covered') END),
            '$.details', json(CASE json_extract(data, '$.task')
                WHEN 'summary' THEN json_object('partial', json(json_type(data, '$.partial')))
                WHEN 'minutes' THEN json_object('parts_left', json_extract(data, '$.parts_left'))
                WHEN 'look_up' THEN json_object('sources', json_extract(data, '$.sources'))
                ELSE '{}'
            END)
        );
    CREATE INDEX fires_by_spoken_time ON fires (spoken_at) WHERE NOT forgotten;

    -- Minutes were kept among the notes. Those that were cut or retracted must not come back as whole ones.
    DELETE FROM parts WHERE json_extract(data, '$.text') IN (
        SELECT json_extract(data, '$.answer') FROM fires
        WHERE state = 'retracted' OR json_extract(data, '$.problem') IS NOT NULL
    );

    -- Recall by meaning. Each line is in one of the first two tables, and `state` names the model that made the vectors.
    CREATE TABLE unindexed_lines (line_id INTEGER PRIMARY KEY);
    CREATE TABLE line_vectors (line_id INTEGER PRIMARY KEY, spoken_at REAL NOT NULL, vector BLOB NOT NULL);
    CREATE TABLE example_vectors (text TEXT PRIMARY KEY, vector BLOB NOT NULL);
    INSERT INTO unindexed_lines SELECT id FROM lines;
    CREATE TRIGGER queue_new_line AFTER INSERT ON lines
    WHEN NOT EXISTS (SELECT 1 FROM line_vectors WHERE line_id = new.id) BEGIN
        INSERT OR REPLACE INTO unindexed_lines VALUES (new.id);
    END;
    CREATE TRIGGER erase_line_vector AFTER DELETE ON lines BEGIN
        DELETE FROM unindexed_lines WHERE line_id = old.id;
        DELETE FROM line_vectors WHERE line_id = old.id;
    END;

    -- The index now holds numbers by their value, and keeps long vowels. An odd row is an answer.
    ALTER TABLE words RENAME TO old_words;
    CREATE VIRTUAL TABLE words USING fts5 (terms, source UNINDEXED, tokenize = 'porter ascii', columnsize = 0);
    INSERT INTO words (rowid, terms, source)
        SELECT old_words.rowid, index_terms(
            json_extract(data, '$.utterance.text') || ' ' || ifnull(json_extract(data, '$.utterance.speaker'), '')
        ), source
        FROM old_words CROSS JOIN lines ON lines.id = source WHERE NOT old_words.rowid & 1;
    INSERT INTO words (rowid, terms, source)
        SELECT old_words.rowid, index_terms(
            json_extract(data, '$.request') || ' ' || ifnull(json_extract(data, '$.answer'), '')
        ), source
        FROM old_words CROSS JOIN fires ON fires.id = source WHERE old_words.rowid & 1;
    DROP TABLE old_words;

    -- Meetings. A meeting's lines are those on its track that begin in its span, and track 0 is the room's.
    ALTER TABLE lines ADD COLUMN track INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE lines ADD COLUMN speaker TEXT;
    UPDATE lines SET speaker = json_extract(data, '$.utterance.speaker')
        WHERE json_extract(data, '$.utterance.speaker') IS NOT NULL;
    CREATE INDEX lines_by_track ON lines (track, spoken_at, id, speaker);
    CREATE INDEX posted_fires ON fires (json_extract(data, '$.task'), heard_at) WHERE state = 'posted' AND NOT forgotten;

    CREATE TABLE meetings (
        id INTEGER PRIMARY KEY AUTOINCREMENT, track INTEGER NOT NULL, started_at REAL NOT NULL, ended_at REAL NOT NULL,
        digest TEXT UNIQUE, unfinished INTEGER NOT NULL DEFAULT false, data TEXT NOT NULL
    );
    CREATE INDEX meetings_by_start ON meetings (started_at);
    CREATE INDEX meetings_by_end ON meetings (ended_at, started_at);
    CREATE INDEX fires_by_talk_covered ON fires (
        julianday(json_extract(data, '$.covered.end')), julianday(json_extract(data, '$.covered.start'))
    ) WHERE NOT forgotten;
    CREATE INDEX fires_by_talk_about ON fires (
        julianday(json_extract(data, '$.about.end')), julianday(json_extract(data, '$.about.start'))
    ) WHERE NOT forgotten;

    CREATE TABLE boundaries (at REAL NOT NULL, begins INTEGER NOT NULL);
    CREATE INDEX boundaries_by_time ON boundaries (at);
    INSERT INTO boundaries
        SELECT at, dest = 'meeting' FROM (
            SELECT at, json_extract(data, '$.from') AS source, json_extract(data, '$.to') AS dest FROM log
            WHERE spoken_at IS NULL AND json_extract(data, '$.machine') = 'mode'
                AND json_extract(data, '$.reason') IN ('voice', 'chosen')
        )
        WHERE source != dest AND (dest = 'standby' OR (source, dest) = ('standby', 'meeting'));

    -- The talk so far is grouped by the default rules: a gap of 15 minutes, 16 hours at most, and 5 lines or 400 characters.
    INSERT INTO meetings (track, started_at, ended_at, data)
        WITH spoken AS (
            SELECT id, spoken_at, json_extract(data, '$.utterance.source') AS source,
                round((julianday(json_extract(data, '$.utterance.end')) - julianday('1970-01-01')) * 86400, 3) AS ended_at,
                json_extract(data, '$.verdict') = 'ignore' AS is_talk,
                length(json_extract(data, '$.utterance.text')) AS characters
            FROM lines WHERE source != 'typed'
        ), paired AS (
            SELECT *, lag(spoken_at) OVER in_order AS last_began, lag(ended_at) OVER in_order AS last_ended
            FROM spoken WINDOW in_order AS (ORDER BY spoken_at, id)
        ), runs AS (
            SELECT *, max(CASE
                WHEN last_began IS NULL OR spoken_at - last_ended >= 15 * 60
                    OR EXISTS (SELECT 1 FROM boundaries WHERE at >= last_began AND at < spoken_at)
                THEN spoken_at END
            ) OVER (ORDER BY spoken_at, id) AS run_began
            FROM paired
        ), found AS (
            SELECT min(spoken_at) AS began, max(spoken_at) + 0.000001 AS until, max(ended_at) AS ended, min(source) AS source
            FROM runs GROUP BY run_began, CAST((spoken_at - run_began) / (16 * 3600) AS INTEGER)
            HAVING sum(is_talk) >= 5 OR sum(is_talk * characters) > 400 OR (
                sum(is_talk) AND (SELECT begins AND run_began - at < 15 * 60 FROM boundaries WHERE at < run_began ORDER BY at DESC)
            )
        )
        SELECT 0, began, max(until, ended), json_object(
            'span', json_object('start', iso_time(began), 'end', iso_time(until), 'track', 0),
            'ended_at', iso_time(ended), 'source', source
        )
        FROM found ORDER BY began;
    UPDATE meetings SET data = json_set(data, '$.id', id);

    -- The files written in the notes folder. A row outlasts its meeting.
    CREATE TABLE notes (
        id INTEGER PRIMARY KEY, meeting_id INTEGER NOT NULL, minutes_id INTEGER NOT NULL, track INTEGER NOT NULL,
        started_at REAL NOT NULL, ended_at REAL NOT NULL, data TEXT NOT NULL
    );
    CREATE INDEX notes_by_meeting ON notes (meeting_id);
    CREATE INDEX notes_by_minutes ON notes (minutes_id);
    """,
)
VERSION = len(MIGRATIONS)


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection, steps: Sequence[str] = MIGRATIONS) -> None:
    """Each step commits together with its version number, or not at all."""
    connection.create_function("index_terms", 1, index_terms, deterministic=True)
    connection.create_function("iso_time", 1, lambda at: datetime.fromtimestamp(at, UTC).isoformat())
    for version in range(version_of(connection), len(steps)):
        connection.executescript(
            f"BEGIN IMMEDIATE; {steps[version]}; PRAGMA user_version = {version + 1}; COMMIT;"
        )
