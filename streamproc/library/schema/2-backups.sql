-- Format 2: where backups were written, so that `forget` can say where a face remains.

CREATE TABLE backups (
    path BLOB PRIMARY KEY,
    time REAL NOT NULL
) WITHOUT ROWID;
