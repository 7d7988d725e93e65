ALTER TABLE entities ADD COLUMN ordinal INTEGER;

ALTER TABLE world ADD COLUMN doubts TEXT;

CREATE TABLE kept_locks (
    facet INTEGER NOT NULL,
    x     INTEGER NOT NULL,
    y     INTEGER NOT NULL,
    z     INTEGER NOT NULL,
    id    TEXT NOT NULL
);

CREATE TABLE shared_areas (
    hash INTEGER PRIMARY KEY,
    area TEXT NOT NULL
);

CREATE TABLE runs (
    number        INTEGER PRIMARY KEY,
    time          TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    summary       TEXT NOT NULL,
    added         TEXT NOT NULL,
    header_before TEXT NOT NULL
);

-- The columns of `entities`, for each one that a run changed or removed.
CREATE TABLE run_entities AS SELECT *, 0 AS run, 0 AS is_after FROM entities WHERE false;

CREATE INDEX run_entities_by_run ON run_entities (run);
