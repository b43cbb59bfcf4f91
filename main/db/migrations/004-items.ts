export const items = /* sql */ `
-- An item has no words of its own: its title and evidence are its mentions'.
CREATE TABLE items (
  id TEXT PRIMARY KEY,
  -- Shared by the items of a matter that ended and came back.
  matter_id TEXT NOT NULL,
  site TEXT NOT NULL,
  state TEXT NOT NULL,
  accepted_by TEXT,
  owner TEXT,
  due_date TEXT,
  due_shift TEXT,
  created_at TEXT NOT NULL,
  ended_at TEXT,
  ended_by TEXT
);
CREATE INDEX items_by_matter ON items (matter_id);
CREATE INDEX items_by_state ON items (state, site, ended_at);
CREATE INDEX items_by_end ON items (ended_at) WHERE ended_at IS NOT NULL;

CREATE TABLE mentions (
  finding_id TEXT PRIMARY KEY REFERENCES findings ON DELETE CASCADE,
  item_id TEXT NOT NULL REFERENCES items ON DELETE CASCADE,
  role TEXT NOT NULL,
  awaits_review BOOLEAN NOT NULL
);
CREATE INDEX mentions_by_item ON mentions (item_id);
CREATE INDEX mentions_awaiting_review ON mentions (item_id) WHERE awaits_review;
CREATE INDEX findings_by_twin ON findings (fingerprint);
CREATE INDEX request_items_by_finding ON request_items (id);

-- An item goes with its last evidence. One that loses the mention that people were asked about opens, so that the rest is seen.
CREATE TRIGGER mention_gone AFTER DELETE ON mentions BEGIN
  DELETE FROM items
  WHERE id = old.item_id AND NOT EXISTS (SELECT 1 FROM mentions WHERE item_id = old.item_id AND role <> 'fix');
  UPDATE mentions SET role = 'first', awaits_review = awaits_review OR (SELECT state = 'undecided' FROM items WHERE id = item_id)
  WHERE old.role = 'first' AND rowid = (SELECT min(rowid) FROM mentions WHERE item_id = old.item_id AND role = 'repeat');
  UPDATE items SET state = 'open' WHERE id = old.item_id AND old.role = 'first' AND state = 'undecided';
END;

CREATE TABLE item_comments (
  id TEXT PRIMARY KEY,
  item_id TEXT NOT NULL REFERENCES items ON DELETE CASCADE,
  author TEXT NOT NULL,
  text TEXT NOT NULL,
  masked_text TEXT NOT NULL,
  created_at TEXT NOT NULL
);
CREATE INDEX item_comments_by_item ON item_comments (item_id);

-- Hazards that were reported because nobody had decided them in time.
CREATE TABLE hazard_reports (
  finding_id TEXT PRIMARY KEY REFERENCES findings ON DELETE CASCADE,
  item_id TEXT NOT NULL,
  request_id TEXT NOT NULL
);
CREATE INDEX hazard_reports_by_item ON hazard_reports (item_id);

-- An acknowledged sheet. It holds ids and states, never words.
CREATE TABLE sheets (
  id TEXT PRIMARY KEY,
  site TEXT NOT NULL,
  shift TEXT,
  date TEXT NOT NULL,
  content JSON TEXT NOT NULL,
  acknowledged_by TEXT NOT NULL,
  acknowledged_at TEXT NOT NULL,
  current_until TEXT NOT NULL
);
CREATE INDEX sheets_by_site ON sheets (site);

-- A corrected transcript, or its summary, and what took its place.
CREATE TABLE replacements (
  artifact_id TEXT PRIMARY KEY REFERENCES artifacts (id) ON DELETE CASCADE,
  replaced_by TEXT NOT NULL UNIQUE REFERENCES artifacts (id) ON DELETE CASCADE,
  corrected_by TEXT NOT NULL
);
`;
