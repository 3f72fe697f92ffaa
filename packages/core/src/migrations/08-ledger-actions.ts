// Earlier rows keep their English, and `params` stays NULL in them. They get the actions that logic goes by.
export const LEDGER_ACTIONS = `
  ALTER TABLE operations ADD COLUMN action TEXT;
  ALTER TABLE operations ADD COLUMN params TEXT;
  ALTER TABLE operations ADD COLUMN redactedSummary TEXT;
  ALTER TABLE operations ADD COLUMN callerWording TEXT;
  ALTER TABLE operations ADD COLUMN summaryWording TEXT;
  ALTER TABLE operations ADD COLUMN messageWording TEXT;

  UPDATE operations SET action = CASE
      WHEN effect = 'note' THEN 'note'
      WHEN tool = 'adb_install' THEN 'install'
      WHEN tool = 'adb_app' AND summary GLOB 'Launch*' THEN 'launch'
      WHEN tool = 'adb_app' AND summary GLOB 'Open *' THEN 'open-url'
      WHEN tool = 'adb_operation_ledger' AND summary GLOB 'Roll *' THEN 'rollback'
    END
    WHERE effect != 'read' AND tool IN ('adb_install', 'adb_app', 'adb_operation_ledger');

  CREATE INDEX operationsByAction ON operations (deviceKey, action) WHERE package IS NOT NULL;
`
