export const agents = /* sql */ `
-- A revoked agent keeps its row, since its artifacts and requests name it.
CREATE TABLE agents (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  session_id TEXT NOT NULL UNIQUE,
  token_hash TEXT UNIQUE,
  tools JSON TEXT NOT NULL,
  grants JSON TEXT NOT NULL,
  created_at TEXT NOT NULL,
  last_called_at TEXT,
  revoked_at TEXT
);

ALTER TABLE notes ADD COLUMN delivered BOOLEAN NOT NULL DEFAULT 0;
CREATE INDEX notes_undelivered ON notes (to_session_id) WHERE NOT delivered;
`;
