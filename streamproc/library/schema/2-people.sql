-- Format 2: groups of unknown people, the user's corrections, and the history that undoes them.
-- The triggers keep what is derived from a track from outliving it, however the track is deleted.

ALTER TABLE people ADD COLUMN born TEXT; -- an ISO date
ALTER TABLE people ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN changed INTEGER NOT NULL DEFAULT 0; -- since the tracks were named
-- The share of the people who have changed since every track was last decided.
ALTER TABLE state ADD COLUMN drift REAL NOT NULL DEFAULT 0;

-- One unknown person. An id is never used twice.
CREATE TABLE groups (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    size INTEGER NOT NULL DEFAULT 0, -- its tracks
    clear INTEGER NOT NULL DEFAULT 1, -- whether any of its faces is good enough to know the person by
    hidden INTEGER NOT NULL DEFAULT 0,
    stale INTEGER NOT NULL DEFAULT 1, -- its row of group_faces is yet to be made
    merged_into INTEGER REFERENCES groups ON DELETE CASCADE
);
CREATE INDEX groups_by_size ON groups (size DESC, id);
CREATE INDEX groups_stale ON groups (id) WHERE stale;
CREATE INDEX groups_by_heir ON groups (merged_into) WHERE merged_into IS NOT NULL;

ALTER TABLE tracks ADD COLUMN group_id INTEGER REFERENCES groups ON DELETE SET NULL; -- never for a named track
-- How far the decision is from going the other way; null if nobody is in question.
ALTER TABLE tracks ADD COLUMN certainty REAL AS (
    CASE WHEN status = 'named' THEN score - threshold
    WHEN status = 'unclear' AND person_id IS NOT NULL THEN max(threshold - score, 0) END
);
CREATE INDEX tracks_by_group ON tracks (group_id, key_quality) WHERE group_id IS NOT NULL;
CREATE INDEX tracks_ungrouped ON tracks (id) WHERE group_id IS NULL AND status != 'named';
CREATE INDEX tracks_by_certainty ON tracks (certainty) WHERE certainty IS NOT NULL;
CREATE INDEX tracks_by_length ON tracks (source_id, end - start);

-- A track's SFace descriptors, pooled. Null until they are.
CREATE TABLE track_faces (
    track_id INTEGER PRIMARY KEY REFERENCES tracks ON DELETE CASCADE,
    vector BLOB, -- little-endian float32, of unit length
    yaw REAL,
    quality REAL,
    clarity REAL,
    crops REAL,
    frontal_clarity REAL
);
CREATE INDEX track_faces_missing ON track_faces (track_id) WHERE vector IS NULL;
INSERT INTO track_faces (track_id) SELECT id FROM tracks;

-- The mean of a group's faces. It gets a new id at each change, so a program can read just the news.
CREATE TABLE group_faces (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id INTEGER NOT NULL UNIQUE REFERENCES groups ON DELETE CASCADE,
    vector BLOB NOT NULL -- little-endian float32: a row of recognition/grouping.py
);

-- What the user did, so that it can be undone. It holds no face, and no name but its person's earlier one.
CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time REAL NOT NULL,
    kind TEXT NOT NULL,
    person_id INTEGER REFERENCES people ON DELETE CASCADE,
    group_id INTEGER,
    other_group_id INTEGER,
    details TEXT NOT NULL -- JSON: what it replaced
);
CREATE INDEX changes_by_person ON changes (person_id);

-- What the user said of the face at a place in some content. A later one outranks an earlier one.
CREATE TABLE corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    change_id INTEGER REFERENCES changes ON DELETE SET NULL,
    -- It 'is' the person, was 'among' a group that is them, is 'not' the person, or belongs 'in' the group.
    kind TEXT NOT NULL,
    person_id INTEGER REFERENCES people ON DELETE CASCADE,
    group_id INTEGER REFERENCES groups ON DELETE CASCADE,
    earlier_group INTEGER,
    fingerprint TEXT NOT NULL,
    start REAL NOT NULL,
    end REAL NOT NULL,
    path BLOB NOT NULL
);
CREATE INDEX corrections_by_content ON corrections (fingerprint, end);
CREATE INDEX corrections_by_change ON corrections (change_id);
CREATE INDEX corrections_by_person ON corrections (person_id, kind);
CREATE INDEX corrections_by_group ON corrections (group_id);
CREATE INDEX corrections_rejecting ON corrections (id) WHERE kind = 'not';

-- The tracks that are at a correction's place now.
CREATE TABLE corrected_tracks (
    track_id INTEGER NOT NULL REFERENCES tracks ON DELETE CASCADE,
    correction_id INTEGER NOT NULL REFERENCES corrections ON DELETE CASCADE,
    PRIMARY KEY (track_id, correction_id)
) WITHOUT ROWID;
CREATE INDEX corrected_tracks_by_correction ON corrected_tracks (correction_id);

-- Groups that the user says are two people.
CREATE TABLE groups_apart (
    group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
    other_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
    change_id INTEGER REFERENCES changes ON DELETE SET NULL
);
CREATE INDEX groups_apart_by_group ON groups_apart (group_id);
CREATE INDEX groups_apart_by_other ON groups_apart (other_id);

-- Samples that were copied from a track.
ALTER TABLE enrolments ADD COLUMN change_id INTEGER REFERENCES changes ON DELETE SET NULL;
ALTER TABLE enrolments ADD COLUMN correction_id INTEGER REFERENCES corrections ON DELETE SET NULL;
ALTER TABLE enrolments ADD COLUMN year INTEGER;
ALTER TABLE enrolments ADD COLUMN filmed INTEGER NOT NULL DEFAULT 0; -- from a video or a camera, not a photo
CREATE INDEX enrolments_by_change ON enrolments (change_id);
CREATE INDEX enrolments_by_correction ON enrolments (correction_id);

-- A reference crop that was copied from a track goes when the track does.
ALTER TABLE crops ADD COLUMN copied_from INTEGER REFERENCES tracks ON DELETE CASCADE;
CREATE INDEX crops_by_original ON crops (copied_from) WHERE copied_from IS NOT NULL;
CREATE TRIGGER copy_deleted AFTER DELETE ON crops WHEN old.copied_from IS NOT NULL
BEGIN
    UPDATE state SET reference_revision = random();
    DELETE FROM reference_people WHERE id = old.reference_id
    AND NOT EXISTS (SELECT 1 FROM crops WHERE reference_id = old.reference_id);
END;

CREATE TRIGGER track_added AFTER INSERT ON tracks
BEGIN
    INSERT INTO track_faces (track_id) VALUES (new.id);
    UPDATE groups SET size = size + 1, stale = 1 WHERE id = new.group_id;
END;

CREATE TRIGGER track_named AFTER UPDATE OF status ON tracks WHEN new.status = 'named' AND new.group_id IS NOT NULL
BEGIN UPDATE tracks SET group_id = NULL WHERE id = new.id; END;

CREATE TRIGGER track_regrouped AFTER UPDATE OF group_id ON tracks WHEN new.group_id IS NOT old.group_id
BEGIN
    UPDATE groups SET size = size + 1, stale = 1 WHERE id = new.group_id;
    UPDATE groups SET size = size - 1, stale = 1 WHERE id = old.group_id;
END;

-- A camera's moment never comes again, so what was said of it goes with it.
CREATE TRIGGER track_deleted BEFORE DELETE ON tracks
BEGIN
    DELETE FROM corrections WHERE id IN (SELECT correction_id FROM corrected_tracks WHERE track_id = old.id)
    AND EXISTS (SELECT 1 FROM cameras WHERE source_id = old.source_id);
    UPDATE groups SET size = size - 1, stale = 1 WHERE id = old.group_id;
END;

CREATE TRIGGER group_outdated AFTER UPDATE OF stale ON groups WHEN new.stale AND NOT old.stale
BEGIN DELETE FROM group_faces WHERE group_id = new.id; END;

-- Whatever bears on who someone is marks them, so that only the tracks near them are decided again.
CREATE TRIGGER person_changed AFTER UPDATE OF changed ON people WHEN new.changed
BEGIN UPDATE state SET samples_revision = random(); END;

CREATE TRIGGER person_dated AFTER UPDATE OF born ON people
BEGIN UPDATE people SET changed = 1 WHERE id = new.id; END;

CREATE TRIGGER person_deleted AFTER DELETE ON people
BEGIN UPDATE state SET samples_revision = random(), drift = drift + 1.0 / (SELECT count(*) + 1 FROM people); END;

CREATE TRIGGER enrolment_added AFTER INSERT ON enrolments
BEGIN UPDATE people SET changed = 1 WHERE id = new.person_id; END;

CREATE TRIGGER enrolment_moved AFTER UPDATE OF person_id ON enrolments
BEGIN UPDATE people SET changed = 1 WHERE id IN (old.person_id, new.person_id); END;

CREATE TRIGGER enrolment_deleted AFTER DELETE ON enrolments
BEGIN UPDATE people SET changed = 1 WHERE id = old.person_id; END;

-- A rejected track is an example of who the person is not, for as long as it is there.
CREATE TRIGGER rejection_added AFTER INSERT ON corrected_tracks
BEGIN
    UPDATE people SET changed = 1
    WHERE id = (SELECT person_id FROM corrections WHERE id = new.correction_id AND kind = 'not');
END;

CREATE TRIGGER rejected_track_deleted AFTER DELETE ON corrected_tracks
BEGIN
    UPDATE people SET changed = 1
    WHERE id = (SELECT person_id FROM corrections WHERE id = old.correction_id AND kind = 'not');
END;

CREATE TRIGGER rejection_deleted AFTER DELETE ON corrections WHEN old.kind = 'not'
BEGIN UPDATE people SET changed = 1 WHERE id = old.person_id; END;
