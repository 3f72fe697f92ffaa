// A stored log outlives the process that read its crashes, so the next one must know where to go on.
export const LOG_POSITIONS = `
  CREATE TABLE logPositions (
    deviceKey INTEGER PRIMARY KEY REFERENCES devices,
    log TEXT NOT NULL,
    seq INTEGER NOT NULL
  ) STRICT;
`
