// The earlier marks do not say which workspace made them. They get the series '', from which any patrol may start.
// The bench starts with the devices of the command line's last day of patrols, whose servers are not known.
export const PATROL_MARKS = `
  ALTER TABLE patrolMarks RENAME TO sharedMarks;
  CREATE TABLE patrolMarks (
    deviceKey INTEGER NOT NULL REFERENCES devices,
    round TEXT NOT NULL,
    series TEXT NOT NULL,
    callerId TEXT NOT NULL,
    mark TEXT NOT NULL,
    reportId INTEGER,
    savedAt INTEGER NOT NULL,
    isRepeated INTEGER NOT NULL,
    PRIMARY KEY (deviceKey, round, series, callerId)
  ) STRICT;
  INSERT INTO patrolMarks
  SELECT deviceKey, round, '', '', mark,
    (
      SELECT min(id) FROM reports
      WHERE reports.deviceKey = sharedMarks.deviceKey AND kind = 'patrol'
        AND coalesce(package, '') = substr(round, instr(round, ' ') + 1)
        AND unixepoch(time, 'subsec') * 1000 >= (mark ->> 'at') - 1
    ),
    unixepoch() * 1000, FALSE
  FROM sharedMarks;
  DROP TABLE sharedMarks;

  CREATE TABLE benchDevices (
    id INTEGER PRIMARY KEY,
    deviceKey INTEGER UNIQUE REFERENCES devices,
    serial TEXT NOT NULL,
    server TEXT,
    seenAt TEXT NOT NULL
  ) STRICT;
  WITH scheduled AS (SELECT * FROM patrolMarks WHERE round GLOB 'person:terminal *')
  INSERT INTO benchDevices
  SELECT NULL, scheduled.deviceKey, serial, NULL, max(time)
  FROM scheduled JOIN reports ON reports.id = reportId
  WHERE NOT simulated AND serial IS NOT NULL
    AND mark ->> 'at' >= (SELECT max(mark ->> 'at') FROM scheduled) - 24 * 3600 * 1000
  GROUP BY scheduled.deviceKey;
`
