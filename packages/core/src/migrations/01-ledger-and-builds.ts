export const LEDGER_AND_BUILDS = `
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
`
