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
ALTER TABLE holds ADD COLUMN during TEXT NOT NULL DEFAULT '';
ALTER TABLE approvals ADD COLUMN covers TEXT NOT NULL DEFAULT '';
ALTER TABLE approvals ADD COLUMN place TEXT NOT NULL DEFAULT '';
CREATE INDEX ending_facts ON facts (ends) WHERE status = 'current' AND ends IS NOT NULL;

-- On a passing fact: it may be lasting or a rule, but the reader was not sure.
ALTER TABLE facts ADD COLUMN guessed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX guessed_facts ON facts (said) WHERE status = 'current' AND guessed;

-- A note is a fact that a model wrote. `store/facts.py` explains the columns.
ALTER TABLE facts ADD COLUMN mark TEXT;
ALTER TABLE facts ADD COLUMN sources TEXT NOT NULL DEFAULT '';
ALTER TABLE facts ADD COLUMN about TEXT NOT NULL DEFAULT '';
ALTER TABLE facts ADD COLUMN model TEXT NOT NULL DEFAULT '';
CREATE INDEX notes_by_subject ON facts (about) WHERE mark NOT NULL;

-- Turns that wait for a language model, and the calls that read them. `store/readings.py` explains the columns.
CREATE TABLE to_read (
    turn INTEGER PRIMARY KEY,
    host TEXT,
    agent TEXT,
    said REAL NOT NULL,
    telling INTEGER NOT NULL,
    closed INTEGER NOT NULL,
    tries INTEGER NOT NULL
);
CREATE TABLE readings (
    id TEXT PRIMARY KEY,
    started REAL NOT NULL,
    host TEXT NOT NULL,
    history INTEGER NOT NULL,
    turns TEXT NOT NULL,
    messages INTEGER NOT NULL,
    tokens INTEGER NOT NULL,
    shown TEXT NOT NULL,
    status TEXT NOT NULL,
    model TEXT NOT NULL,
    passed INTEGER NOT NULL,
    refused INTEGER NOT NULL
);
CREATE INDEX readings_by_time ON readings (started);
CREATE INDEX running_readings ON readings (started) WHERE status = 'running';
DELETE FROM state WHERE name = 'distilling';
UPDATE state SET value = json_remove(value, '$.distil') WHERE name = 'faults';
UPDATE runs SET status = 'unknown' WHERE purpose = 'distil' AND status = 'running';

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

CREATE INDEX facts_by_project ON facts (project) WHERE project NOT NULL;

-- Words that another machine heard after this time were said anew.
ALTER TABLE forgotten ADD COLUMN at REAL;
CREATE INDEX undated_forgotten ON forgotten (hash) WHERE at IS NULL;

-- What became of each line, for other machines and against old files. `store/changes.py` explains the columns.
CREATE TABLE changes (
    id TEXT PRIMARY KEY,
    status TEXT NOT NULL DEFAULT 'current',
    successor TEXT,
    erasures INTEGER NOT NULL DEFAULT 0,
    edition INTEGER NOT NULL DEFAULT 0,
    at TEXT,
    log TEXT
);
CREATE INDEX changes_by_log ON changes (log);
CREATE INDEX unlogged_changes ON changes (id) WHERE at IS NULL;
INSERT INTO changes (id, status, edition) SELECT id, status, 1 FROM facts WHERE status = 'removed';

CREATE TRIGGER fact_retired AFTER UPDATE OF status ON facts WHEN new.status != old.status BEGIN
    INSERT INTO changes (id, status, successor, edition) VALUES (new.id, new.status, new.successor, 1)
    ON CONFLICT DO UPDATE SET status = new.status, successor = new.successor, edition = edition + 1, at = NULL;
END;
CREATE TRIGGER turn_edited AFTER UPDATE OF brief ON turns
WHEN new.brief != old.brief AND old.log NOT NULL AND NOT EXISTS (SELECT 1 FROM facts WHERE turn = old.number) BEGIN
    INSERT INTO changes (id, status, edition)
    VALUES (new.id, CASE WHEN new.brief = '' THEN 'removed' WHEN new.text = old.text THEN 'edited' ELSE 'cut' END, 1)
    ON CONFLICT DO UPDATE SET status = excluded.status, edition = edition + 1, at = NULL;
END;
CREATE TRIGGER item_edited AFTER UPDATE OF text, due, repeat, status ON items
WHEN (new.text, new.due, new.repeat, new.status) IS NOT (old.text, old.due, old.repeat, old.status) BEGIN
    INSERT INTO changes (id, status, edition) VALUES (new.id, 'edited', 1) ON CONFLICT DO UPDATE SET edition = edition + 1;
END;

CREATE TRIGGER fact_erased AFTER DELETE ON facts BEGIN
    INSERT INTO changes (id, erasures) VALUES (old.id, 1) ON CONFLICT DO UPDATE SET erasures = erasures | 1, at = NULL;
END;
CREATE TRIGGER logged_turn_erased AFTER DELETE ON turns WHEN old.log NOT NULL OR old.buffer NOT NULL BEGIN
    INSERT INTO changes (id, erasures) VALUES (old.id, 1) ON CONFLICT DO UPDATE SET erasures = erasures | 1, at = NULL;
END;
CREATE TRIGGER item_erased AFTER DELETE ON items WHEN coalesce(old.source, '') NOT LIKE '%.md' BEGIN
    INSERT INTO changes (id, erasures) VALUES (old.id, 1) ON CONFLICT DO UPDATE SET erasures = erasures | 1, at = NULL;
END;
CREATE TRIGGER fact_back AFTER INSERT ON facts BEGIN
    UPDATE changes SET erasures = erasures + 1, at = NULL WHERE id = new.id AND erasures % 2;
END;
CREATE TRIGGER turn_back AFTER INSERT ON turns BEGIN
    UPDATE changes SET status = 'edited', edition = edition + 1 WHERE id = new.id AND status = 'cut';
    UPDATE changes SET erasures = erasures + 1, at = NULL WHERE id = new.id AND erasures % 2;
END;
CREATE TRIGGER item_back AFTER INSERT ON items BEGIN
    UPDATE changes SET erasures = erasures + 1, at = NULL WHERE id = new.id AND erasures % 2;
END;

-- What is coming. `store/agenda.py` explains the columns. An entry has a line, unless it is a guess or a calendar's.
CREATE TABLE agenda (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    at TEXT NOT NULL,
    day TEXT NOT NULL,
    time TEXT,
    last_day TEXT,
    end_time TEXT,
    repeat TEXT,
    status TEXT NOT NULL,
    raised TEXT,
    turn INTEGER,
    dated_in INTEGER,
    calendar TEXT
);
CREATE TRIGGER entry_added AFTER INSERT ON agenda WHEN new.calendar IS NULL AND new.status != 'guessed' BEGIN
    INSERT INTO files VALUES ('notes/areas/agenda.md', '', 0, 1, 1) ON CONFLICT DO UPDATE SET stale = 1;
    UPDATE changes SET erasures = erasures + 1, at = NULL WHERE id = new.id AND erasures % 2;
END;
CREATE TRIGGER entry_edited AFTER UPDATE OF text, day, time, last_day, end_time, repeat, status, raised ON agenda
WHEN new.calendar IS NULL AND new.status != 'guessed' BEGIN
    INSERT INTO files VALUES ('notes/areas/agenda.md', '', 0, 1, 1) ON CONFLICT DO UPDATE SET stale = 1;
    INSERT INTO changes (id, status, edition) VALUES (new.id, 'edited', 1) ON CONFLICT DO UPDATE SET edition = edition + 1;
END;
CREATE TRIGGER entry_erased AFTER DELETE ON agenda WHEN old.calendar IS NULL AND old.status != 'guessed' BEGIN
    INSERT INTO files VALUES ('notes/areas/agenda.md', '', 0, 1, 1) ON CONFLICT DO UPDATE SET stale = 1;
    INSERT INTO changes (id, erasures) VALUES (old.id, 1) ON CONFLICT DO UPDATE SET erasures = erasures | 1, at = NULL;
END;

-- What each reading changed. `store/revisions.py` explains the columns.
CREATE TABLE revisions (
    id TEXT PRIMARY KEY,
    reading TEXT NOT NULL,
    thing TEXT NOT NULL,
    target TEXT NOT NULL,
    change TEXT NOT NULL,
    was TEXT NOT NULL,
    became TEXT NOT NULL
);
CREATE INDEX revisions_by_reading ON revisions (reading);
CREATE INDEX revisions_by_target ON revisions (target);
CREATE TRIGGER revised_fact_erased AFTER DELETE ON facts BEGIN DELETE FROM revisions WHERE target = old.id; END;
CREATE TRIGGER revised_item_erased AFTER DELETE ON items BEGIN DELETE FROM revisions WHERE target = old.id; END;
CREATE TRIGGER revised_entry_erased AFTER DELETE ON agenda BEGIN DELETE FROM revisions WHERE target = old.id; END;

-- Holds, jobs and lessons have lines too. However one goes, no old file is to bring it back.
CREATE TRIGGER hold_added AFTER INSERT ON holds WHEN new.until NOT IN ('next', 'guessed') AND new.text NOT GLOB '[[]off the record]*' BEGIN
    INSERT INTO files VALUES ('notes/areas/holds.md', '', 0, 1, 1) ON CONFLICT DO UPDATE SET stale = 1;
    UPDATE changes SET status = 'current', edition = edition + 1, at = NULL WHERE id = new.id AND status = 'removed';
END;
CREATE TRIGGER hold_changed AFTER UPDATE OF text, target, project, ends ON holds
WHEN new.until NOT IN ('next', 'guessed')
AND (old.text NOT GLOB '[[]off the record]*' OR new.text NOT GLOB '[[]off the record]*') BEGIN
    INSERT INTO files VALUES ('notes/areas/holds.md', '', 0, 1, 1) ON CONFLICT DO UPDATE SET stale = 1;
END;
CREATE TRIGGER hold_removed AFTER DELETE ON holds WHEN old.until NOT IN ('next', 'guessed') AND old.text NOT GLOB '[[]off the record]*' BEGIN
    INSERT INTO files VALUES ('notes/areas/holds.md', '', 0, 1, 1) ON CONFLICT DO UPDATE SET stale = 1;
    INSERT INTO changes (id, status, edition) VALUES (old.id, 'removed', 1)
    ON CONFLICT DO UPDATE SET status = 'removed', edition = edition + 1, at = NULL;
END;
INSERT OR IGNORE INTO files SELECT 'notes/areas/holds.md', '', 0, 1, 1 FROM holds WHERE until NOT IN ('next', 'guessed') AND text NOT GLOB '[[]off the record]*';

ALTER TABLE jobs ADD COLUMN ended INTEGER NOT NULL DEFAULT 0;
CREATE TRIGGER job_added AFTER INSERT ON jobs WHEN new.origin != 'heartbeat' BEGIN
    INSERT INTO files VALUES ('notes/areas/jobs.md', '', 0, 1, 1) ON CONFLICT DO UPDATE SET stale = 1;
    UPDATE changes SET status = 'current', edition = edition + 1, at = NULL WHERE id = new.id AND status = 'removed';
END;
CREATE TRIGGER job_changed AFTER UPDATE OF prompt, schedule, kind, origin, check_file, check_command, check_output, ended ON jobs
WHEN new.origin != 'heartbeat' BEGIN
    INSERT INTO files VALUES ('notes/areas/jobs.md', '', 0, 1, 1) ON CONFLICT DO UPDATE SET stale = 1;
END;
CREATE TRIGGER job_removed AFTER DELETE ON jobs WHEN old.origin != 'heartbeat' BEGIN
    INSERT INTO files VALUES ('notes/areas/jobs.md', '', 0, 1, 1) ON CONFLICT DO UPDATE SET stale = 1;
    INSERT INTO changes (id, status, edition) VALUES (old.id, 'removed', 1)
    ON CONFLICT DO UPDATE SET status = 'removed', edition = edition + 1, at = NULL;
END;
INSERT OR IGNORE INTO files SELECT 'notes/areas/jobs.md', '', 0, 1, 1 FROM jobs WHERE origin != 'heartbeat';

CREATE TRIGGER lesson_added AFTER INSERT ON lessons BEGIN
    UPDATE changes SET status = 'current', edition = edition + 1, at = NULL WHERE id = new.id AND status = 'removed';
END;
CREATE TRIGGER lesson_removed AFTER DELETE ON lessons BEGIN
    INSERT INTO changes (id, status, edition) VALUES (old.id, 'removed', 1)
    ON CONFLICT DO UPDATE SET status = 'removed', edition = edition + 1, at = NULL;
END;

-- A model's summary of the turns of a conversation after `since` and up to `through`. It goes if one of them changes.
CREATE TABLE summaries (
    id TEXT PRIMARY KEY,
    session TEXT NOT NULL,
    since INTEGER NOT NULL,
    through INTEGER NOT NULL,
    at TEXT NOT NULL,
    part TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX summaries_by_session ON summaries (session, since);
CREATE TRIGGER summed_up_turn_erased AFTER DELETE ON turns WHEN old.role != 'tool' BEGIN
    DELETE FROM summaries WHERE session = old.session AND since < old.number AND through >= old.number;
END;
CREATE TRIGGER summed_up_turn_changed AFTER UPDATE OF text, brief ON turns BEGIN
    DELETE FROM summaries WHERE session = old.session AND since < old.number AND through >= old.number;
END;
CREATE TRIGGER summary_removed AFTER DELETE ON summaries BEGIN
    UPDATE files SET stale = 1 WHERE path = 'SESSION-STATE.md';
END;

-- The groups that the agent is in, and what each may know. `store/shares.py` explains the columns.
CREATE TABLE groups (chat TEXT PRIMARY KEY, title TEXT NOT NULL, called TEXT NOT NULL, attended INTEGER NOT NULL);
CREATE TABLE group_sessions (session TEXT PRIMARY KEY, chat TEXT NOT NULL);
CREATE TABLE shares (
    id TEXT PRIMARY KEY,
    chat TEXT NOT NULL,
    at TEXT NOT NULL,
    project TEXT,
    fact TEXT,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    checksum TEXT NOT NULL,
    ended INTEGER NOT NULL
);

-- The people and projects that facts are about. `store/subjects.py` explains the columns.
CREATE TABLE subjects (
    path TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    others TEXT NOT NULL,
    aliases TEXT NOT NULL,
    project TEXT,
    part_of TEXT,
    dismissed INTEGER NOT NULL
);
CREATE TABLE filed (path TEXT NOT NULL, fact TEXT NOT NULL, PRIMARY KEY (path, fact)) WITHOUT ROWID;
CREATE INDEX filed_by_fact ON filed (fact);
CREATE TABLE unfiled (fact TEXT NOT NULL UNIQUE);
INSERT INTO unfiled SELECT id FROM facts WHERE status = 'current' ORDER BY number;
CREATE TRIGGER fact_to_file AFTER INSERT ON facts BEGIN
    INSERT OR IGNORE INTO unfiled VALUES (new.id);
END;
CREATE TRIGGER filed_fact_changed AFTER UPDATE ON facts BEGIN
    UPDATE files SET stale = 1 WHERE path IN (SELECT path FROM filed WHERE fact = old.id);
END;
CREATE TRIGGER filed_fact_erased AFTER DELETE ON facts BEGIN
    UPDATE files SET stale = 1 WHERE path IN (SELECT path FROM filed WHERE fact = old.id);
    DELETE FROM filed WHERE fact = old.id;
END;

-- The rest of this migration needs the reader, and is done by engine/upgrade.py.
INSERT INTO state SELECT 'holds to reread', 'true' WHERE EXISTS (SELECT 1 FROM holds);
INSERT INTO state SELECT 'facts to reread', max(number) FROM facts HAVING count(*);
