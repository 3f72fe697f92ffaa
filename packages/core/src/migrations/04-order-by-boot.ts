// Crashes are ordered on this computer's clock. The earlier ones have only the device's stamps, which keep their
// order and so each issue's status, but are moved back where they lie in the future.
export const ORDER_BY_BOOT = `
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
`
