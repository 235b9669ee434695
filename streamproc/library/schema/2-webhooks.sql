-- Format 2: the outbox. A row goes once its receiver has taken it.

CREATE TABLE deliveries (
    number INTEGER PRIMARY KEY, -- the order of sending
    id TEXT NOT NULL UNIQUE, -- the webhook-id header
    receiver TEXT NOT NULL, -- a hash; neither the URL nor the secret is stored
    created REAL NOT NULL,
    visit TEXT, -- no foreign key: an event comes before its visit is stored
    person_id INTEGER REFERENCES people ON DELETE SET NULL, -- a merge must lose no event; forget erases the row
    body TEXT NOT NULL, -- JSON
    picture BLOB
);
CREATE INDEX deliveries_by_receiver ON deliveries (receiver);
CREATE INDEX deliveries_by_person ON deliveries (person_id);
