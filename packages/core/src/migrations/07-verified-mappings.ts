// A crash that was retraced before this counts as unverified, until its mapping is next applied and the ids are compared.
export const VERIFIED_MAPPINGS = `
  ALTER TABLE crashes ADD isMappingVerified INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE stories ADD openedAt INTEGER;
`
