-- Every message, reply and tool call, secrets removed, in order of arrival.
CREATE TABLE turns (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    session TEXT NOT NULL,
    role TEXT NOT NULL,
    sender TEXT NOT NULL,
    private INTEGER NOT NULL,
    project TEXT,
    at TEXT NOT NULL,
    ref TEXT,
    text TEXT NOT NULL,
    brief TEXT NOT NULL,
    log TEXT,
    buffer INTEGER,
    arrived REAL NOT NULL DEFAULT (unixepoch('subsec'))
);
CREATE INDEX turns_by_session ON turns (session, number);
CREATE UNIQUE INDEX turns_by_ref ON turns (session, role, ref) WHERE ref IS NOT NULL;
CREATE INDEX turns_by_log ON turns (log) WHERE log IS NOT NULL;
CREATE INDEX turns_by_buffer ON turns (buffer) WHERE buffer IS NOT NULL;

CREATE TABLE facts (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    text TEXT NOT NULL,
    key TEXT NOT NULL,
    kinds TEXT NOT NULL,
    tier TEXT NOT NULL,
    origin TEXT NOT NULL,
    private INTEGER NOT NULL,
    project TEXT,
    session TEXT NOT NULL,
    at TEXT NOT NULL,
    turn INTEGER NOT NULL,
    dates TEXT NOT NULL,
    topic TEXT NOT NULL,
    status TEXT NOT NULL,
    successor TEXT,
    mentions INTEGER NOT NULL,
    wording TEXT,
    worded_in TEXT,
    reviewed INTEGER NOT NULL,
    said REAL NOT NULL
);
CREATE INDEX facts_by_key ON facts (key);
CREATE INDEX facts_by_turn ON facts (turn);
CREATE INDEX facts_by_session ON facts (session, number);
CREATE INDEX facts_by_successor ON facts (successor) WHERE successor IS NOT NULL;
CREATE INDEX facts_by_wording ON facts (worded_in) WHERE worded_in IS NOT NULL;
CREATE INDEX current_facts ON facts (said) WHERE status = 'current';
CREATE INDEX current_facts_by_tier ON facts (tier, said) WHERE status = 'current';

-- How many facts are current in each tier, since counting them would slow every message.
CREATE TABLE fact_counts (tier TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO fact_counts VALUES ('passing', 0), ('lasting', 0), ('rule', 0), ('form', 0);
CREATE TRIGGER fact_added AFTER INSERT ON facts WHEN new.status = 'current' BEGIN
    UPDATE fact_counts SET count = count + 1 WHERE tier = new.tier;
END;
CREATE TRIGGER fact_deleted AFTER DELETE ON facts WHEN old.status = 'current' BEGIN
    UPDATE fact_counts SET count = count - 1 WHERE tier = old.tier;
END;
CREATE TRIGGER fact_changed AFTER UPDATE OF tier, status ON facts BEGIN
    UPDATE fact_counts SET count = count - 1 WHERE tier = old.tier AND old.status = 'current';
    UPDATE fact_counts SET count = count + 1 WHERE tier = new.tier AND new.status = 'current';
END;

-- Hashes of what the owner had us forget.
CREATE TABLE forgotten (hash TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE conversations (session TEXT PRIMARY KEY, active REAL NOT NULL, state TEXT NOT NULL);
CREATE INDEX conversations_by_time ON conversations (active);

CREATE TABLE buffers (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    session TEXT NOT NULL,
    started TEXT NOT NULL,
    status TEXT NOT NULL
);
CREATE INDEX shown_buffers ON buffers (session) WHERE status != 'archived';

-- What search sees: a piece of a turn or of a note, or a fact.
CREATE TABLE passages (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    text TEXT NOT NULL,
    at TEXT NOT NULL,
    turn INTEGER,
    fact TEXT,
    path TEXT,
    previous INTEGER,
    embedded INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX passages_by_turn ON passages (turn) WHERE turn IS NOT NULL;
CREATE INDEX passages_by_fact ON passages (fact) WHERE fact IS NOT NULL;
CREATE INDEX passages_by_path ON passages (path) WHERE path IS NOT NULL;
CREATE INDEX passages_by_previous ON passages (previous) WHERE previous IS NOT NULL;
CREATE INDEX passages_to_embed ON passages (number) WHERE embedded = 0;
CREATE VIRTUAL TABLE history_words USING fts5(terms, content='', contentless_delete=1, tokenize='ascii');
CREATE VIRTUAL TABLE facts_words USING fts5(terms, content='', contentless_delete=1, tokenize='ascii');
CREATE TABLE vectors (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    passage INTEGER NOT NULL UNIQUE,
    shelf TEXT NOT NULL,
    vector BLOB NOT NULL
);

-- Each Markdown file as we last saw it, and the ids that we last wrote in it.
CREATE TABLE files (
    path TEXT PRIMARY KEY,
    stamp TEXT NOT NULL,
    revision INTEGER NOT NULL,
    stale INTEGER NOT NULL,
    utf8 INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX stale_files ON files (path) WHERE stale;
CREATE TABLE written (path TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (path, id)) WITHOUT ROWID;

-- A row below that names a turn goes when that turn is forgotten.
CREATE TABLE notices (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    item TEXT,
    turn INTEGER,
    timed INTEGER NOT NULL,
    state TEXT NOT NULL,
    since REAL NOT NULL
);
CREATE INDEX open_notices ON notices (state) WHERE state != 'closed';

-- The tracker.
CREATE TABLE items (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    at TEXT NOT NULL,
    due REAL,
    timed INTEGER NOT NULL,
    repeat TEXT,
    status TEXT NOT NULL,
    nudges INTEGER NOT NULL,
    turn INTEGER,
    source TEXT
);
CREATE INDEX open_items ON items (due) WHERE status = 'open';

-- The owner's requests, each in a group with those that ask the same.
CREATE TABLE requests (turn INTEGER PRIMARY KEY, said REAL NOT NULL, vector BLOB, pattern INTEGER);
CREATE INDEX requests_by_pattern ON requests (pattern);

CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    prompt TEXT NOT NULL,
    schedule TEXT NOT NULL,
    slot TEXT NOT NULL,
    kind TEXT NOT NULL,
    origin TEXT NOT NULL,
    check_file TEXT,
    check_command TEXT,
    check_output TEXT,
    paused INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    wanted INTEGER NOT NULL,
    turn INTEGER
);

-- Every use of a model that Yanli caused, and every slot that a job missed.
CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    purpose TEXT NOT NULL,
    job TEXT,
    at TEXT NOT NULL,
    started REAL NOT NULL,
    capped INTEGER NOT NULL,
    status TEXT NOT NULL,
    detail TEXT NOT NULL,
    file_before TEXT NOT NULL,
    tokens INTEGER NOT NULL,
    turn INTEGER
);
CREATE INDEX runs_by_time ON runs (started);
CREATE INDEX runs_by_job ON runs (job, started);
CREATE INDEX running ON runs (started) WHERE status = 'running';

-- Each tool call, as an attempt at the request that it served.
CREATE TABLE actions (
    id TEXT PRIMARY KEY,
    session TEXT NOT NULL,
    call TEXT NOT NULL,
    request INTEGER,
    turn INTEGER NOT NULL,
    at REAL NOT NULL,
    tool TEXT NOT NULL,
    text TEXT NOT NULL,
    approach TEXT NOT NULL,
    outcome TEXT NOT NULL,
    error TEXT NOT NULL,
    output TEXT NOT NULL,
    result INTEGER
);
CREATE INDEX actions_by_request ON actions (session, request);
CREATE INDEX actions_by_time ON actions (at);
CREATE INDEX failed_actions ON actions (at) WHERE outcome = 'failed';

CREATE TABLE lessons (
    id TEXT PRIMARY KEY,
    at TEXT NOT NULL,
    error TEXT NOT NULL,
    failed TEXT NOT NULL,
    fix TEXT NOT NULL,
    turn INTEGER
);

-- Changes to the agent's own rules. A file that does not exist is NULL.
CREATE TABLE proposals (
    id TEXT PRIMARY KEY,
    at TEXT NOT NULL,
    path TEXT NOT NULL,
    before BLOB,
    after BLOB,
    reason TEXT NOT NULL,
    check_command TEXT,
    status TEXT NOT NULL,
    verdict TEXT NOT NULL,
    scores TEXT NOT NULL,
    turn INTEGER
);
-- Each behaviour file as the owner last approved it.
CREATE TABLE baselines (id TEXT PRIMARY KEY, stamp TEXT NOT NULL, content BLOB);

-- One action that waits for the owner, named by a hash of exactly what it is.
CREATE TABLE approvals (
    id TEXT PRIMARY KEY,
    session TEXT NOT NULL,
    action TEXT NOT NULL,
    text TEXT NOT NULL,
    asked REAL NOT NULL,
    state TEXT NOT NULL,
    turn INTEGER
);

-- A spoken rule that blocks tool calls.
CREATE TABLE holds (
    id TEXT PRIMARY KEY,
    text TEXT NOT NULL,
    at TEXT NOT NULL,
    action TEXT NOT NULL,
    target TEXT NOT NULL,
    session TEXT,
    project TEXT,
    until TEXT NOT NULL,
    turn INTEGER
);

-- Small JSON values by name.
CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- The text that Yanli gave the model at a turn, and why each fact was in it or not.
CREATE TABLE contexts (
    number INTEGER PRIMARY KEY,
    turn INTEGER NOT NULL UNIQUE,
    at TEXT NOT NULL,
    text TEXT NOT NULL,
    reasons TEXT NOT NULL
);

-- What became of a reply or a tool call. No findings are the empty text.
CREATE TABLE verdicts (turn INTEGER PRIMARY KEY, verdict TEXT NOT NULL, findings TEXT NOT NULL);

CREATE INDEX turns_by_time ON turns (at);
