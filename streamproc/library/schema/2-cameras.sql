-- Format 2: cameras. A camera is a source with no file, whose tracks' times are Unix time.

CREATE TABLE cameras (
    source_id INTEGER PRIMARY KEY REFERENCES sources ON DELETE CASCADE,
    name TEXT NOT NULL UNIQUE,
    link TEXT, -- the template of the recorder's URL; the camera's own URL is never stored
    visit_gap REAL NOT NULL,
    heard REAL NOT NULL DEFAULT 0,
    problem TEXT,
    frame_rate REAL NOT NULL DEFAULT 0,
    lag REAL NOT NULL DEFAULT 0
);

-- The latest picture. Apart from the camera's row, which changes more often.
CREATE TABLE camera_views (
    source_id INTEGER PRIMARY KEY REFERENCES cameras ON DELETE CASCADE,
    time REAL NOT NULL,
    frame_width INTEGER NOT NULL,
    frame_height INTEGER NOT NULL,
    faces TEXT NOT NULL, -- JSON: [visit, x, y, width, height], for each face
    jpeg BLOB NOT NULL
);

-- A camera's track, by the key that its reader made. The row outlives the track for a while, so
-- that a late or repeated report cannot bring it back.
CREATE TABLE visits (
    key TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    end REAL NOT NULL,
    track_id INTEGER UNIQUE REFERENCES tracks ON DELETE SET NULL,
    bytes INTEGER NOT NULL,
    was_named INTEGER NOT NULL DEFAULT 0 -- so that trying a weaker recogniser lets no family footage expire
) WITHOUT ROWID;
CREATE INDEX visits_by_end ON visits (end);
CREATE TRIGGER visit_named AFTER UPDATE OF status ON tracks WHEN new.status = 'named'
BEGIN UPDATE visits SET was_named = 1 WHERE track_id = new.id AND NOT was_named; END;

-- A time in which a camera gave pictures or, with a problem, gave none. Between spells, nothing was watching.
CREATE TABLE spells (
    key TEXT PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES cameras ON DELETE CASCADE,
    start REAL NOT NULL,
    end REAL NOT NULL,
    problem TEXT
) WITHOUT ROWID;
CREATE INDEX spells_by_camera ON spells (source_id, start);
CREATE INDEX spells_by_end ON spells (end);

-- The recent ones, for the Live page.
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    time REAL NOT NULL,
    source_id INTEGER NOT NULL REFERENCES cameras ON DELETE CASCADE,
    track_id INTEGER REFERENCES tracks ON DELETE CASCADE,
    person_id INTEGER REFERENCES people ON DELETE CASCADE,
    problem TEXT
);
CREATE INDEX events_by_time ON events (time);
CREATE INDEX events_by_track ON events (track_id);
CREATE INDEX events_by_person ON events (person_id);

ALTER TABLE state ADD COLUMN retention TEXT NOT NULL DEFAULT '{}'; -- JSON: unknown_days, named_days, max_bytes
ALTER TABLE state ADD COLUMN queue TEXT; -- JSON: the health of Redis, as the recorder last saw it
