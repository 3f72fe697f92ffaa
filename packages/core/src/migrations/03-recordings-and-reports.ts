export const RECORDINGS_AND_REPORTS = `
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
`
