import type { ArtifactStore } from '../artifacts/store.ts';
import type { Requests } from '../attention/requests.ts';
import type { AuditTrail } from '../audit/trail.ts';
import type { Clock } from '../base/clock.ts';
import type { Log } from '../base/log.ts';
import type { Database } from '../db/database.ts';
import type { Coverage } from '../findings/coverage.ts';
import type { Findings } from '../findings/findings.ts';
import type { Runner } from '../flows/runner.ts';
import type { Runs } from '../flows/runs.ts';
import type { ItemStore } from '../items/store.ts';
import type { Settings } from '../settings/settings.ts';
import type { Connections } from '../tools/connections.ts';
import type { Gateway } from '../tools/gateway.ts';
import type { Outbox } from '../tools/outbox.ts';
import type { Servers } from '../tools/servers.ts';

/** What this folder uses of the engine. */
export interface Parts {
  dataFolder: string;
  clock: Clock;
  log: Log;
  db: Database;
  settings: Settings;
  audit: AuditTrail;
  artifacts: ArtifactStore;
  findings: Findings;
  items: ItemStore;
  requests: Requests;
  runs: Runs;
  runner: Runner;
  servers: Servers;
  connections: Connections;
  gateway: Gateway;
  outbox: Outbox;
  coverage(): Coverage;
  /** Closes this engine and opens the next, where its host can. */
  reopen?: () => Promise<void>;
}
