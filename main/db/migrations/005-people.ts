export const people = /* sql */ `
CREATE TABLE people (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  role TEXT NOT NULL,
  pin_hash TEXT NOT NULL,
  -- Since the last right PIN. Stored, so that restarting the app gives no fresh guesses.
  wrong_guesses INTEGER NOT NULL,
  next_guess_at TEXT
);

-- For the charts in Reports.
CREATE INDEX findings_by_site ON findings (site);
CREATE INDEX findings_by_topic ON findings (topic, created_at, site) WHERE request_id IS NOT NULL;
`;
