export const CRASHES = `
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
`
