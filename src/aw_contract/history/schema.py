"""The history's tables. A change to them, or to what `downloads` holds, is a new format."""

FORMAT = 1
"""It is the file's `PRAGMA user_version`."""

SCHEMA = """
-- One row for each attempt of a run, and for each reusable workflow that it called.
CREATE TABLE runs (
    run_key INTEGER PRIMARY KEY AUTOINCREMENT, -- joins the other tables; it changes with the run
    run TEXT NOT NULL,          -- GitHub's id, or else the name of its folder
    attempt INTEGER,
    repository TEXT,
    workflow TEXT,
    engine TEXT,
    outcome TEXT,               -- the agent job's result
    time TEXT,                  -- when it began, in UTC
    status TEXT NOT NULL,       -- measured, partial or unknown
    reasons TEXT,               -- why it is not measured, one on each line
    requests INTEGER,
    prompt_tokens INTEGER,
    input_tokens INTEGER,
    output_tokens INTEGER,
    cache_read_tokens INTEGER,
    cache_write_tokens INTEGER,
    aic REAL,                   -- its credits
    usd REAL,
    fallback_aic REAL,          -- those that rest on a fallback price
    credit_limit REAL,          -- the most that its workflow lets the agent spend
    path TEXT NOT NULL          -- where it was collected from
);

-- One row for each request, with the columns of the ledger. Each counts in one run only.
CREATE TABLE requests (
    run_key INTEGER NOT NULL,
    run TEXT NOT NULL,
    repository TEXT,
    workflow TEXT,
    phase TEXT NOT NULL,
    time TEXT,                  -- when it ended, in UTC
    request_id TEXT,
    provider TEXT,
    model TEXT,
    caller TEXT NOT NULL,       -- main, subagent/NAME, awf/PURPOSE or unattributed
    agent_type TEXT NOT NULL,
    agent_name TEXT,
    basis TEXT,
    input_tokens INTEGER,
    output_tokens INTEGER,
    cache_read_tokens INTEGER,
    cache_write_tokens INTEGER,
    aic REAL,                   -- its credits
    evidence TEXT,
    engine TEXT,
    attempt INTEGER,
    endpoint TEXT,
    duration_ms REAL,
    fallback_price INTEGER,     -- 1 or 0
    usd REAL,
    status TEXT NOT NULL,       -- that of its run
    outcome TEXT,
    prompt_tokens INTEGER
);
"""
"""For users' own queries."""

OWN_SCHEMA = """
CREATE INDEX requests_by_run ON requests (run_key);

-- The evidence from which all else can be worked out again. It is JSON, compressed with zlib.
CREATE TABLE downloads (
    number INTEGER PRIMARY KEY AUTOINCREMENT, -- in the order of collecting
    run_key INTEGER NOT NULL,
    digest TEXT NOT NULL,
    place TEXT NOT NULL,
    evidence BLOB NOT NULL
);
CREATE INDEX downloads_by_run ON downloads (run_key);
CREATE INDEX downloads_by_digest ON downloads (digest);

-- What a run may share with others, and its frozen value, which only that package reads.
CREATE TABLE summaries (
    run_key INTEGER PRIMARY KEY,
    package TEXT NOT NULL,
    summary BLOB NOT NULL,
    cells BLOB NOT NULL,        -- its spend by caller
    divided_cells BLOB NOT NULL -- and by model, provider and time too
);
CREATE TABLE links (
    run_key INTEGER PRIMARY KEY,
    names BLOB NOT NULL,
    fingerprints BLOB NOT NULL
);

-- What was listed on GitHub: fetched, expired, missing or forgotten.
CREATE TABLE artifacts (
    artifact TEXT NOT NULL,
    run_key INTEGER,
    state TEXT NOT NULL
);
CREATE INDEX artifacts_by_run ON artifacts (run_key);

-- The runs that `--since` passed over.
CREATE TABLE uncollected (
    run TEXT NOT NULL,
    time_ms INTEGER NOT NULL,
    repository TEXT,
    workflow TEXT,
    PRIMARY KEY (run, time_ms)
) WITHOUT ROWID;

CREATE TRIGGER delete_run AFTER DELETE ON runs BEGIN
    DELETE FROM requests WHERE run_key = old.run_key;
    DELETE FROM downloads WHERE run_key = old.run_key;
    DELETE FROM summaries WHERE run_key = old.run_key;
    DELETE FROM links WHERE run_key = old.run_key;
    DELETE FROM artifacts WHERE run_key = old.run_key;
END;
"""
