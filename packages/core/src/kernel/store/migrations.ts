/** A store's `user_version` is how many of these it has had. One that is released is never edited: add another. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE devices (
    key INTEGER PRIMARY KEY,
    hardware TEXT NOT NULL,
    place TEXT NOT NULL,
    UNIQUE (hardware, place)
  ) STRICT;

  CREATE TABLE addresses (
    address TEXT PRIMARY KEY,
    hardware TEXT,
    time TEXT NOT NULL
  ) STRICT;

  CREATE TABLE leftovers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    deviceKey INTEGER NOT NULL REFERENCES devices,
    command TEXT NOT NULL,
    owner TEXT
  ) STRICT;

  CREATE TABLE operations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time TEXT NOT NULL,
    callerKind TEXT NOT NULL,
    callerId TEXT NOT NULL,
    caller TEXT NOT NULL,
    tool TEXT NOT NULL,
    effect TEXT NOT NULL,
    serial TEXT,
    deviceKey INTEGER REFERENCES devices,
    startedAt TEXT,
    deviceTime INTEGER,
    simulated INTEGER NOT NULL,
    package TEXT,
    summary TEXT NOT NULL,
    approval TEXT NOT NULL,
    outcome TEXT NOT NULL,
    code TEXT,
    message TEXT,
    durationMs INTEGER,
    build TEXT,
    owner TEXT
  ) STRICT;
  CREATE INDEX operationsByEffect ON operations (effect, id);
  CREATE INDEX operationsByCaller ON operations (callerId, deviceKey, startedAt);
  CREATE INDEX unsettledOperations ON operations (owner) WHERE owner IS NOT NULL;

  CREATE TABLE builds (
    id TEXT PRIMARY KEY,
    package TEXT NOT NULL,
    versionCode INTEGER,
    versionName TEXT,
    files TEXT NOT NULL,
    mapping TEXT,
    isKept INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE deviceBuilds (
    deviceKey INTEGER NOT NULL REFERENCES devices,
    build TEXT NOT NULL REFERENCES builds,
    position INTEGER NOT NULL,
    time TEXT NOT NULL,
    origin TEXT NOT NULL,
    isCurrent INTEGER NOT NULL DEFAULT 0,
    isGood INTEGER NOT NULL DEFAULT 0,
    isRolledBack INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (deviceKey, build)
  ) STRICT;
  `,
  `
  CREATE TABLE traces (id TEXT PRIMARY KEY, mappingId TEXT, text BLOB NOT NULL) STRICT;

  CREATE TABLE issues (
    id TEXT PRIMARY KEY,
    signature TEXT NOT NULL,
    kind TEXT NOT NULL,
    package TEXT,
    title TEXT NOT NULL,
    message TEXT,
    culprit TEXT,
    isSeen INTEGER NOT NULL DEFAULT 0,
    resolvedThrough INTEGER,
    movedTo TEXT
  ) STRICT;

  CREATE TABLE crashes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    issue TEXT REFERENCES issues,
    deviceKey INTEGER REFERENCES devices,
    serial TEXT NOT NULL,
    simulated INTEGER NOT NULL,
    kind TEXT NOT NULL,
    process TEXT,
    package TEXT,
    pid INTEGER,
    thread TEXT,
    time INTEGER NOT NULL,
    timeText TEXT,
    logTime INTEGER,
    dropboxTime INTEGER,
    exitTime INTEGER,
    versionCode INTEGER,
    versionName TEXT,
    build TEXT,
    fingerprint TEXT,
    trace TEXT NOT NULL,
    shown TEXT NOT NULL,
    mapping TEXT
  ) STRICT;
  CREATE INDEX crashesByIssue ON crashes (issue, time, deviceKey, simulated, package);
  CREATE INDEX crashesByVersion ON crashes (issue, versionCode, versionName, serial, time, deviceKey, simulated, package);
  CREATE INDEX crashesByPid ON crashes (deviceKey, pid, time);
  CREATE INDEX crashesByTime ON crashes (deviceKey, time);
  CREATE INDEX retracedCrashes ON crashes (trace, mapping) WHERE mapping IS NOT NULL;

  CREATE TABLE stories (crash INTEGER PRIMARY KEY REFERENCES crashes, story BLOB NOT NULL, screenshot BLOB) STRICT;
  CREATE TABLE tellings (caller TEXT NOT NULL, crash INTEGER NOT NULL, UNIQUE (caller, crash)) STRICT;
  CREATE TABLE mappings (package TEXT NOT NULL, build TEXT NOT NULL, sha256 TEXT NOT NULL, UNIQUE (package, build)) STRICT;
  CREATE TABLE dropboxEntries (deviceKey INTEGER NOT NULL, entry TEXT NOT NULL, PRIMARY KEY (deviceKey, entry)) STRICT;

  CREATE TABLE watches (
    id INTEGER PRIMARY KEY,
    deviceKey INTEGER NOT NULL REFERENCES devices,
    serial TEXT NOT NULL,
    simulated INTEGER NOT NULL,
    startedAt INTEGER NOT NULL,
    endedAt INTEGER NOT NULL,
    isOpen INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE lowMemoryKills (
    deviceKey INTEGER NOT NULL REFERENCES devices,
    at INTEGER NOT NULL,
    pid INTEGER NOT NULL,
    serial TEXT NOT NULL,
    simulated INTEGER NOT NULL,
    time TEXT NOT NULL,
    process TEXT NOT NULL,
    package TEXT NOT NULL,
    PRIMARY KEY (deviceKey, at, pid)
  ) STRICT;
  `,
  `
  CREATE TABLE recordings (
    id TEXT PRIMARY KEY,
    deviceKey INTEGER NOT NULL REFERENCES devices,
    serial TEXT NOT NULL,
    simulated INTEGER NOT NULL,
    model TEXT,
    package TEXT NOT NULL,
    versionCode INTEGER,
    versionName TEXT,
    label TEXT,
    createdAt TEXT NOT NULL,
    zone TEXT,
    offsetMinutes INTEGER NOT NULL,
    startedAt INTEGER NOT NULL,
    endedAt INTEGER NOT NULL,
    owner TEXT
  ) STRICT;

  CREATE TABLE recordingParts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    recording TEXT NOT NULL REFERENCES recordings,
    profile BLOB NOT NULL
  ) STRICT;
  CREATE INDEX partsByRecording ON recordingParts (recording, id);

  CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    deviceKey INTEGER REFERENCES devices,
    serial TEXT,
    simulated INTEGER NOT NULL,
    package TEXT,
    time TEXT NOT NULL,
    verdict TEXT NOT NULL,
    isWhole INTEGER NOT NULL,
    issues INTEGER NOT NULL,
    path TEXT NOT NULL
  ) STRICT;
  CREATE INDEX reportsByDevice ON reports (deviceKey, serial, id);

  CREATE TABLE patrolMarks (
    deviceKey INTEGER NOT NULL REFERENCES devices,
    round TEXT NOT NULL,
    mark TEXT NOT NULL,
    PRIMARY KEY (deviceKey, round)
  ) STRICT;

  CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    deviceKey INTEGER NOT NULL REFERENCES devices,
    time REAL NOT NULL,
    package TEXT,
    crash INTEGER REFERENCES crashes,
    cursor TEXT,
    line TEXT,
    note TEXT NOT NULL,
    caller TEXT NOT NULL,
    createdAt TEXT NOT NULL
  ) STRICT;
  CREATE INDEX notesByTime ON notes (deviceKey, time);
  CREATE INDEX operationsByDevice ON operations (deviceKey, time);

  ALTER TABLE lowMemoryKills ADD importance INTEGER;
  `,
  // Crashes are ordered on this computer's clock. The earlier ones have only the device's stamps, which keep their
  // order and so each issue's status, but are moved back where they lie in the future.
  `
  ALTER TABLE crashes ADD bootId TEXT;
  ALTER TABLE crashes ADD occurredAt INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE crashes ADD foundAt INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE crashes ADD dropboxDigest TEXT;
  ALTER TABLE crashes ADD tombstoneDigest TEXT;
  DROP INDEX crashesByIssue;
  DROP INDEX crashesByVersion;
  UPDATE crashes SET foundAt = now, occurredAt = min(time, now - laterStamps)
  FROM (
    SELECT id, dense_rank() OVER (ORDER BY time DESC) AS laterStamps,
      CAST(unixepoch('subsec') * 1000 AS INTEGER) AS now
    FROM crashes
  ) AS ranked
  WHERE ranked.id = crashes.id;
  CREATE INDEX crashesByIssue ON crashes (issue, occurredAt, id, deviceKey, simulated, package, time);
  CREATE INDEX crashesByVersion ON crashes (issue, versionCode, versionName, serial, occurredAt, deviceKey, simulated, package, time);
  CREATE INDEX crashesInOrder ON crashes (deviceKey, occurredAt);

  ALTER TABLE issues RENAME resolvedThrough TO resolvedAt;
  UPDATE issues
  SET resolvedAt = (SELECT coalesce(max(occurredAt) + 1, 0) FROM crashes WHERE issue = issues.id AND time <= resolvedAt)
  WHERE resolvedAt IS NOT NULL;

  ALTER TABLE lowMemoryKills ADD occurredAt INTEGER NOT NULL DEFAULT 0;
  UPDATE lowMemoryKills SET occurredAt = min(at, unixepoch() * 1000);

  ALTER TABLE notes ADD occurredAt REAL NOT NULL DEFAULT 0;
  UPDATE notes SET occurredAt = coalesce((SELECT occurredAt FROM crashes WHERE id = crash), time);
  DROP INDEX notesByTime;
  CREATE INDEX notesInOrder ON notes (deviceKey, occurredAt);

  DROP TABLE dropboxEntries;
  CREATE TABLE dropboxEntries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    deviceKey INTEGER NOT NULL REFERENCES devices,
    name TEXT,
    stamp INTEGER NOT NULL,
    digest TEXT,
    lostTag TEXT,
    occurredAt INTEGER,
    UNIQUE (deviceKey, name)
  ) STRICT;

  CREATE TABLE recordReads (
    deviceKey INTEGER NOT NULL REFERENCES devices,
    source TEXT NOT NULL,
    bootId TEXT,
    readAt INTEGER NOT NULL,
    clockOffsetMs INTEGER NOT NULL,
    PRIMARY KEY (deviceKey, source)
  ) STRICT;
  `,
]
