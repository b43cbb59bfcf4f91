export const custody = /* sql */ `
-- One row: see custody/state.ts.
CREATE TABLE custody (
  id TEXT PRIMARY KEY,
  revision TEXT NOT NULL,
  clock_seen_at TEXT,
  clock_doubted_since TEXT,
  backup_at TEXT,
  backup_error JSON TEXT
);
INSERT INTO custody (id, revision) VALUES (lower(hex(randomblob(16))), '');

-- Which documents link to which artifacts, so that a transcript's section is found without reading every report.
CREATE TABLE citations (
  artifact_id TEXT NOT NULL REFERENCES artifacts (id) ON DELETE CASCADE,
  document_id TEXT NOT NULL REFERENCES artifacts (id) ON DELETE CASCADE,
  PRIMARY KEY (artifact_id, document_id)
) WITHOUT ROWID;
CREATE INDEX citations_by_document ON citations (document_id);

-- Who outside has been given an artifact's words, for the receipt of its erasure.
CREATE TABLE disclosures (
  artifact_id TEXT NOT NULL REFERENCES artifacts (id) ON DELETE CASCADE,
  kind TEXT NOT NULL,
  recipient TEXT NOT NULL,
  at TEXT NOT NULL,
  PRIMARY KEY (artifact_id, kind, recipient)
) WITHOUT ROWID;

-- Artifacts stamped by a clock that was ahead. Their retention counts from when that was noticed.
CREATE TABLE postdated (
  artifact_id TEXT PRIMARY KEY REFERENCES artifacts (id) ON DELETE CASCADE,
  noticed_at TEXT NOT NULL
);

-- remains: what is left to do outside the database. Null once it is done.
CREATE TABLE erasures (id TEXT PRIMARY KEY, receipt JSON TEXT NOT NULL, remains JSON TEXT);

-- Actions that went out after the restored backup was taken, and that it knows nothing of.
CREATE TABLE sent_before_restore (id TEXT PRIMARY KEY, transcript_sha256 TEXT, action JSON TEXT NOT NULL);
CREATE INDEX sent_before_restore_by_transcript ON sent_before_restore (transcript_sha256);

CREATE INDEX artifacts_retained ON artifacts (kind, created_at) WHERE availability = 'available';
CREATE INDEX artifacts_by_transcript ON artifacts (sha256) WHERE kind = 'transcript';
CREATE INDEX artifacts_on_hold ON artifacts (id) WHERE legal_hold;
CREATE INDEX artifacts_deposited_in ON artifacts (runtime_session_id);
CREATE INDEX steps_by_audio ON steps (result ->> 'sha256') WHERE result ->> 'sha256' IS NOT NULL;
CREATE INDEX requests_of_run ON requests (run_id);
CREATE INDEX audit_routine ON audit (at) WHERE event = 'tool.called';
`;
