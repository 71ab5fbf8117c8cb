-- The message as the host handed it over, where that differs from the text: with its envelopes, without secrets.
ALTER TABLE turns ADD COLUMN sent TEXT;

-- Messages that are on disk, and whose acts are yet to be applied.
CREATE TABLE unread (turn INTEGER PRIMARY KEY);

-- What was understood of each turn. The details are a JSON object.
CREATE TABLE acts (
    turn INTEGER NOT NULL,
    kind TEXT NOT NULL,
    words TEXT NOT NULL,
    sure INTEGER NOT NULL,
    reader TEXT NOT NULL,
    status TEXT NOT NULL,
    details TEXT NOT NULL
);
CREATE INDEX acts_by_turn ON acts (turn);

-- When a rule or a hold ends by itself, in Unix time.
ALTER TABLE facts ADD COLUMN ends REAL;
ALTER TABLE holds ADD COLUMN ends REAL;
CREATE INDEX ending_facts ON facts (ends) WHERE status = 'current' AND ends IS NOT NULL;

-- On a passing fact: it may be lasting or a rule, but the reader was not sure.
ALTER TABLE facts ADD COLUMN guessed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX guessed_facts ON facts (said) WHERE status = 'current' AND guessed;

-- What the owner asked in a chat to have forgotten. It can be brought back for a day, and is then erased.
CREATE TABLE hidden (id TEXT PRIMARY KEY, session TEXT NOT NULL, at REAL NOT NULL, records TEXT NOT NULL);

-- For forgetting a turn, and for ageing it.
CREATE INDEX actions_by_turn ON actions (turn);
CREATE INDEX actions_by_result ON actions (result) WHERE result IS NOT NULL;

-- Files whose text the search index is behind on.
CREATE TABLE unindexed (number INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, version INTEGER NOT NULL);

-- When each message and reply that is no longer here was said, so that no import brings it back.
CREATE TABLE erased_turns (
    number INTEGER,
    session TEXT NOT NULL,
    role TEXT NOT NULL,
    sender TEXT NOT NULL,
    at TEXT NOT NULL,
    arrived REAL NOT NULL,
    UNIQUE (session, role, at, arrived)
);
CREATE TRIGGER turn_erased AFTER DELETE ON turns WHEN old.role IN ('message', 'reply') BEGIN
    INSERT INTO erased_turns VALUES (old.number, old.session, old.role, old.sender, old.at, old.arrived)
    ON CONFLICT DO NOTHING;
END;

-- The rest of this migration needs the reader, and is done by engine/upgrade.py.
INSERT INTO state SELECT 'holds to reread', 'true' WHERE EXISTS (SELECT 1 FROM holds);
INSERT INTO state SELECT 'facts to reread', max(number) FROM facts HAVING count(*);
