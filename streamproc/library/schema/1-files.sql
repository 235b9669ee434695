-- Format 1. Paths are the file system's bytes, which need not be text. Dates are Unix time.

CREATE TABLE state (
    recogniser TEXT NOT NULL, -- JSON: method, features, similarity, views
    samples_revision INTEGER NOT NULL,
    reference_revision INTEGER NOT NULL,
    named_with TEXT NOT NULL, -- the three above, as they were when the tracks were named
    shortfall TEXT NOT NULL, -- lines that say whom the recogniser cannot name, and why
    salt BLOB NOT NULL
);
INSERT INTO state VALUES ('{}', 0, 0, '', '', randomblob(16));

CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE
);

-- A photo or clip from which a person was learned. Its crops are their samples.
CREATE TABLE enrolments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    path BLOB NOT NULL,
    fingerprint TEXT NOT NULL UNIQUE,
    folder_key TEXT -- the name under which a people folder offered it, which a rename leaves as it is
);
CREATE INDEX enrolments_by_person ON enrolments (person_id);

CREATE TABLE reference_people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL
);

-- A source is content; a file is a place where it was seen.
CREATE TABLE sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    fingerprint TEXT NOT NULL,
    scan_version INTEGER NOT NULL, -- 0 asks for a new scan
    complete INTEGER NOT NULL DEFAULT 0,
    checksum TEXT,
    duration REAL,
    recorded REAL -- from the metadata
);
CREATE INDEX sources_by_fingerprint ON sources (fingerprint);

CREATE TABLE files (
    path BLOB PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    size INTEGER NOT NULL,
    modified_ns INTEGER NOT NULL,
    dated REAL NOT NULL -- from the name, else the modification time
) WITHOUT ROWID;
CREATE INDEX files_by_source ON files (source_id);

-- The stretches whose tracks are stored, until their source is complete.
CREATE TABLE stretches (
    source_id INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    number INTEGER NOT NULL,
    problem TEXT,
    PRIMARY KEY (source_id, number)
) WITHOUT ROWID;

-- The key frame's picture is frames/<id>.jpg.
CREATE TABLE tracks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source_id INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    start REAL NOT NULL,
    end REAL NOT NULL,
    status TEXT NOT NULL DEFAULT 'unclear',
    person_id INTEGER REFERENCES people ON DELETE SET NULL, -- the nearest; a name only if 'named'
    score REAL NOT NULL DEFAULT 0,
    threshold REAL NOT NULL DEFAULT 1,
    key_time REAL NOT NULL,
    key_x INTEGER NOT NULL,
    key_y INTEGER NOT NULL,
    key_width INTEGER NOT NULL,
    key_height INTEGER NOT NULL,
    key_yaw REAL NOT NULL,
    key_quality REAL NOT NULL,
    frame_width INTEGER NOT NULL,
    frame_height INTEGER NOT NULL,
    path BLOB NOT NULL -- little-endian float64: time, x, y, width, height, for each waypoint
);
CREATE INDEX tracks_by_source ON tracks (source_id, start);
CREATE INDEX tracks_by_person ON tracks (person_id);

CREATE TABLE crops (
    id INTEGER PRIMARY KEY,
    track_id INTEGER REFERENCES tracks ON DELETE CASCADE,
    enrolment_id INTEGER REFERENCES enrolments ON DELETE CASCADE,
    reference_id INTEGER REFERENCES reference_people ON DELETE CASCADE,
    time REAL NOT NULL,
    yaw REAL NOT NULL,
    quality REAL NOT NULL,
    face BLOB NOT NULL, -- little-endian float64: score, box, five landmarks; in the frame's pixels
    CHECK ((track_id IS NOT NULL) + (enrolment_id IS NOT NULL) + (reference_id IS NOT NULL) = 1)
);
CREATE INDEX crops_by_track ON crops (track_id);
CREATE INDEX crops_by_enrolment ON crops (enrolment_id);
CREATE INDEX crops_by_reference ON crops (reference_id);

-- Apart from the crops, so that naming never reads pictures.
CREATE TABLE crop_pictures (
    crop_id INTEGER PRIMARY KEY REFERENCES crops ON DELETE CASCADE,
    jpeg BLOB NOT NULL
);

CREATE TABLE descriptors (
    crop_id INTEGER NOT NULL REFERENCES crops ON DELETE CASCADE,
    maker TEXT NOT NULL, -- descriptors of unlike makers are never compared
    vector BLOB NOT NULL, -- little-endian float32
    PRIMARY KEY (crop_id, maker)
) WITHOUT ROWID;

-- All that remains of a forgotten person: salted hashes that know them again, and where not to look.
CREATE TABLE forgotten (
    id INTEGER PRIMARY KEY
);

CREATE TABLE forgotten_marks (
    hash BLOB NOT NULL, -- of a name's key, or of the fingerprints of all the files that were enrolled
    forgotten_id INTEGER NOT NULL REFERENCES forgotten ON DELETE CASCADE,
    PRIMARY KEY (hash, forgotten_id)
) WITHOUT ROWID;

CREATE TABLE erasures (
    forgotten_id INTEGER NOT NULL REFERENCES forgotten ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    start REAL NOT NULL,
    end REAL NOT NULL,
    path BLOB NOT NULL
);
CREATE INDEX erasures_by_fingerprint ON erasures (fingerprint);
