export const core = /* sql */ `
CREATE TABLE settings (id TEXT PRIMARY KEY, value JSON TEXT);

CREATE TABLE audit (
  seq INTEGER PRIMARY KEY,
  at TEXT NOT NULL,
  actor TEXT NOT NULL,
  event TEXT NOT NULL,
  subject TEXT NOT NULL,
  detail JSON TEXT NOT NULL
);

-- created_at never decreases as seq grows, so a span of time is a span of seq.
CREATE TABLE artifacts (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  runtime_session_id TEXT NOT NULL,
  agent_id TEXT NOT NULL,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  content_type TEXT NOT NULL,
  size_bytes INTEGER NOT NULL,
  sha256 TEXT NOT NULL,
  labels JSON TEXT NOT NULL,
  parent_artifact_id TEXT REFERENCES artifacts (id),
  availability TEXT NOT NULL,
  legal_hold BOOLEAN NOT NULL,
  idempotency_key TEXT,
  created_at TEXT NOT NULL
);
CREATE INDEX artifacts_by_time ON artifacts (created_at);
CREATE INDEX artifacts_by_parent ON artifacts (parent_artifact_id) WHERE parent_artifact_id IS NOT NULL;
CREATE INDEX artifacts_by_audio ON artifacts (sha256) WHERE kind = 'audio';
CREATE UNIQUE INDEX artifacts_by_key ON artifacts (agent_id, idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE TABLE artifact_contents (seq INTEGER PRIMARY KEY REFERENCES artifacts ON DELETE CASCADE, bytes BLOB NOT NULL);
CREATE VIRTUAL TABLE artifact_index USING fts5 (facets, name, words, tokenize = 'unicode61 remove_diacritics 2');
INSERT INTO artifact_index (artifact_index, rank) VALUES ('secure-delete', 1);
-- The end of the latest window. No artifact is stamped earlier.
CREATE TABLE artifact_watermark (closed_until TEXT NOT NULL);
INSERT INTO artifact_watermark VALUES ('');

CREATE TABLE flows (
  id TEXT PRIMARY KEY,
  slug TEXT NOT NULL UNIQUE,
  preset TEXT NOT NULL,
  enabled BOOLEAN NOT NULL,
  definition JSON TEXT NOT NULL,
  grants JSON TEXT NOT NULL,
  scope_chosen BOOLEAN NOT NULL,
  next_due_at TEXT,
  next_window_from TEXT
);

CREATE TABLE runs (
  id TEXT PRIMARY KEY,
  flow_id TEXT NOT NULL REFERENCES flows,
  definition JSON TEXT NOT NULL,
  grants JSON TEXT NOT NULL,
  program_version INTEGER NOT NULL,
  trigger_event JSON TEXT NOT NULL,
  started_by TEXT NOT NULL,
  parent_session_id TEXT,
  state TEXT NOT NULL,
  cancelling BOOLEAN NOT NULL,
  owes_window BOOLEAN NOT NULL,
  needs_attention BOOLEAN NOT NULL,
  result JSON TEXT,
  error JSON TEXT,
  created_at TEXT NOT NULL,
  ended_at TEXT
);
CREATE INDEX runs_by_flow ON runs (flow_id);
CREATE INDEX runs_by_state ON runs (state);
CREATE INDEX runs_by_parent ON runs (parent_session_id) WHERE parent_session_id IS NOT NULL;
CREATE INDEX runs_in_attention ON runs (flow_id) WHERE needs_attention;

CREATE TABLE steps (
  run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
  name TEXT NOT NULL,
  result JSON TEXT,
  created_at TEXT NOT NULL,
  PRIMARY KEY (run_id, name)
);

CREATE TABLE notes (
  id TEXT PRIMARY KEY,
  to_session_id TEXT NOT NULL,
  from_session_id TEXT NOT NULL,
  sender TEXT NOT NULL,
  text TEXT NOT NULL,
  created_at TEXT NOT NULL
);
CREATE INDEX notes_by_recipient ON notes (to_session_id);

CREATE TABLE requests (
  id TEXT PRIMARY KEY,
  type TEXT NOT NULL,
  session_id TEXT NOT NULL,
  run_id TEXT REFERENCES runs,
  asked_by TEXT NOT NULL,
  body JSON TEXT NOT NULL,
  call_hash TEXT,
  status TEXT NOT NULL,
  in_attention BOOLEAN NOT NULL,
  answer TEXT,
  answered_by TEXT,
  answered_at TEXT,
  created_at TEXT NOT NULL,
  expires_at TEXT
);
CREATE INDEX requests_by_session ON requests (session_id, call_hash);
CREATE INDEX requests_in_attention ON requests (status, expires_at) WHERE in_attention;

CREATE TABLE request_items (
  request_id TEXT NOT NULL REFERENCES requests ON DELETE CASCADE,
  id TEXT NOT NULL,
  title TEXT,
  description TEXT,
  severity TEXT,
  href TEXT,
  decision TEXT,
  decided_by TEXT,
  decided_at TEXT,
  PRIMARY KEY (request_id, id)
);

CREATE TABLE deliveries (
  id TEXT PRIMARY KEY,
  request_id TEXT NOT NULL UNIQUE REFERENCES requests ON DELETE CASCADE,
  state TEXT NOT NULL,
  -- The tool's answer, or why there is none.
  detail TEXT,
  confirmed_at TEXT NOT NULL,
  sent_at TEXT
);
CREATE INDEX deliveries_by_state ON deliveries (state);

CREATE TABLE servers (id TEXT PRIMARY KEY, address JSON TEXT NOT NULL, tools JSON TEXT NOT NULL);

CREATE TABLE rules (
  id TEXT PRIMARY KEY,
  tool TEXT NOT NULL,
  effect TEXT NOT NULL,
  condition TEXT,
  priority INTEGER NOT NULL,
  account_scope BOOLEAN NOT NULL
);

-- A transcript is analysed once, whichever flow meets it first.
CREATE TABLE analyses (
  artifact_id TEXT PRIMARY KEY REFERENCES artifacts (id) ON DELETE CASCADE,
  truncated BOOLEAN NOT NULL,
  fallback TEXT,
  problem TEXT
);

CREATE TABLE findings (
  id TEXT PRIMARY KEY,
  artifact_id TEXT NOT NULL REFERENCES artifacts (id) ON DELETE CASCADE,
  site TEXT NOT NULL,
  class TEXT NOT NULL,
  topic TEXT NOT NULL,
  title TEXT NOT NULL,
  quote TEXT NOT NULL,
  masked_quote TEXT NOT NULL,
  cues JSON TEXT NOT NULL,
  resolves BOOLEAN NOT NULL,
  signature TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  -- The question that has it as a row, or its approval. Set once.
  request_id TEXT REFERENCES requests ON DELETE SET NULL,
  created_at TEXT NOT NULL
);
CREATE INDEX findings_by_artifact ON findings (artifact_id);
CREATE INDEX findings_by_request ON findings (request_id) WHERE request_id IS NOT NULL;
CREATE INDEX findings_by_fingerprint ON findings (fingerprint) WHERE request_id IS NOT NULL;

CREATE TABLE evaluations (
  artifact_id TEXT NOT NULL REFERENCES artifacts (id) ON DELETE CASCADE,
  flow_id TEXT NOT NULL REFERENCES flows,
  run_id TEXT NOT NULL REFERENCES runs,
  PRIMARY KEY (artifact_id, flow_id)
);
CREATE INDEX evaluations_by_run ON evaluations (run_id);
`;
