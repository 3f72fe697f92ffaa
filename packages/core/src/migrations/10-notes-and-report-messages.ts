// Notes and health reports keep their messages beside their English.
// A deleted crash keeps its row, with no issue, so a trigger stands in for ON DELETE CASCADE.
export const NOTES_AND_REPORT_MESSAGES = `
  ALTER TABLE notes ADD callerMessage TEXT;

  CREATE TRIGGER deleteNotesWithCrash AFTER UPDATE OF issue ON crashes WHEN new.issue IS NULL
  BEGIN
    DELETE FROM notes WHERE crash = new.id;
  END;
  CREATE INDEX notesByCrash ON notes (crash);

  CREATE TABLE reportMessages (
    report INTEGER PRIMARY KEY REFERENCES reports ON DELETE CASCADE,
    messages TEXT NOT NULL
  ) STRICT;
`
