-- Format 2: appearances, stored so that a page of them costs little in a large library. They hold nothing that
-- the tracks do not. merging.py makes those that have a name.

CREATE TABLE appearances (
    id INTEGER PRIMARY KEY REFERENCES tracks ON DELETE CASCADE, -- the track with the key frame
    first_id INTEGER NOT NULL, -- the earliest track
    source_id INTEGER NOT NULL,
    person_id INTEGER, -- only if named
    start REAL NOT NULL,
    end REAL NOT NULL,
    time REAL NOT NULL -- when it began
);
CREATE INDEX appearances_by_time ON appearances (time, source_id, start, end);
CREATE INDEX appearances_by_person ON appearances (person_id, time, source_id, start, end);
CREATE INDEX appearances_by_source ON appearances (source_id, person_id, start, end);

-- From `start` on, this person's appearances in this source need merging anew.
CREATE TABLE stale_appearances (
    source_id INTEGER NOT NULL,
    person_id INTEGER NOT NULL,
    start REAL NOT NULL,
    PRIMARY KEY (source_id, person_id)
) WITHOUT ROWID;

-- The time from which a source's tracks count, and a camera's own gap between appearances.
CREATE VIEW origins AS
SELECT id AS source_id, coalesce(recorded, (SELECT min(dated) FROM files WHERE source_id = id), 0) AS time,
    (SELECT visit_gap FROM cameras WHERE source_id = id) AS gap
FROM sources;

-- A procedure, which SQLite spells as a trigger on a view: inserting a track's id here stores or notes it.
CREATE VIEW changed_tracks (id) AS SELECT NULL;
CREATE TRIGGER track_changed INSTEAD OF INSERT ON changed_tracks BEGIN
    DELETE FROM appearances WHERE id = new.id;
    INSERT INTO appearances
    SELECT id, id, source_id, NULL, start, end, time + start FROM tracks JOIN origins USING (source_id)
    WHERE id = new.id AND (status != 'named' OR person_id IS NULL);
    INSERT INTO stale_appearances
    SELECT source_id, person_id, start FROM tracks WHERE id = new.id AND status = 'named' AND person_id IS NOT NULL
    ON CONFLICT DO UPDATE SET start = min(start, excluded.start);
END;

CREATE TRIGGER appearance_added AFTER INSERT ON tracks
BEGIN INSERT INTO changed_tracks VALUES (new.id); END;

CREATE TRIGGER appearance_updated AFTER UPDATE OF status, person_id, start, end, key_quality ON tracks
WHEN old.start != new.start OR old.end != new.end OR 'named' IN (old.status, new.status)
    AND (old.status, old.person_id, old.key_quality) IS NOT (new.status, new.person_id, new.key_quality)
BEGIN
    INSERT INTO stale_appearances
    SELECT old.source_id, old.person_id, old.start WHERE old.status = 'named' AND old.person_id IS NOT NULL
    ON CONFLICT DO UPDATE SET start = min(start, excluded.start);
    INSERT INTO changed_tracks VALUES (new.id);
END;

CREATE TRIGGER appearance_removed AFTER DELETE ON tracks WHEN old.status = 'named' AND old.person_id IS NOT NULL BEGIN
    INSERT INTO stale_appearances VALUES (old.source_id, old.person_id, old.start)
    ON CONFLICT DO UPDATE SET start = min(start, excluded.start);
END;

CREATE TRIGGER visit_gap_changed AFTER UPDATE OF visit_gap ON cameras WHEN old.visit_gap != new.visit_gap
BEGIN INSERT INTO changed_tracks SELECT id FROM tracks WHERE source_id = new.source_id AND status = 'named'; END;

-- The same for a source whose date may have changed.
CREATE VIEW redated_sources (id) AS SELECT NULL;
CREATE TRIGGER source_redated INSTEAD OF INSERT ON redated_sources BEGIN
    UPDATE appearances SET time = start + coalesce((SELECT time FROM origins WHERE source_id = new.id), 0)
    WHERE source_id = new.id;
END;
CREATE TRIGGER source_dated AFTER UPDATE OF recorded ON sources
BEGIN INSERT INTO redated_sources VALUES (new.id); END;
CREATE TRIGGER file_added AFTER INSERT ON files
BEGIN INSERT INTO redated_sources VALUES (new.source_id); END;
CREATE TRIGGER file_removed AFTER DELETE ON files
BEGIN INSERT INTO redated_sources VALUES (old.source_id); END;

INSERT INTO changed_tracks SELECT id FROM tracks;
