// Each filter of the ledger finds its newest rows through an index. Opening a store that lacks a migration also has
// operations.json written again, without the commands' arguments that 0.3.0 put there.
export const LEDGER_INDEXES = `
  CREATE INDEX operationsByDeviceAndEffect ON operations (deviceKey, effect);
  CREATE INDEX operationsByPackage ON operations (package, effect) WHERE package IS NOT NULL;
  DROP INDEX operationsByEffect;
  CREATE INDEX operationsByEffect ON operations (effect, id, simulated, callerKind, outcome, tool);
`
