// A title that is the kind's name can be translated. A deleted crash keeps its row, with no issue, so a trigger stands in
// for ON DELETE CASCADE. The demo device's crashes get other times at each start, which their stories would lack.
export const ISSUE_TITLES_AND_STORIES = `
  ALTER TABLE issues ADD isTitledByKind INTEGER NOT NULL DEFAULT 0;
  UPDATE issues SET isTitledByKind = TRUE
  WHERE (kind, title) IN (VALUES ('java', 'Java crash'), ('native', 'Native crash'), ('anr', 'ANR'));

  CREATE TRIGGER deleteStoryWithCrash AFTER UPDATE OF issue, logTime ON crashes
  WHEN new.issue IS NULL OR new.logTime != old.logTime
  BEGIN
    DELETE FROM stories WHERE crash = new.id;
  END;
`
