export const drafts = /* sql */ `
-- Corrections that have not been saved as a version yet.
CREATE TABLE drafts (
  artifact_id TEXT PRIMARY KEY REFERENCES artifacts (id) ON DELETE CASCADE,
  edits JSON TEXT NOT NULL
);
`;
