export const watchedFolders = /* sql */ `
-- Hashes of what has been seen in watched folders: each folder, each state of each file, and each content.
CREATE TABLE watched (id TEXT PRIMARY KEY) WITHOUT ROWID;
`;
