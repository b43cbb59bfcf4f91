export const watchedFolders = /* sql */ `
-- Hashes of what has been seen in watched folders: each folder, each state of each file, and each content.
-- A content names the run that took it, so that an erasure can keep it from being taken again after a restore.
CREATE TABLE watched (id TEXT PRIMARY KEY, run_id TEXT) WITHOUT ROWID;
`;
