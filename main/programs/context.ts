import type { Analyst } from '../analyst/analysis.ts';
import type { ArtifactStore } from '../artifacts/store.ts';
import type { Requests } from '../attention/requests.ts';
import type { Clock } from '../base/clock.ts';
import type { Findings } from '../findings/findings.ts';
import type { Execution } from '../flows/runner.ts';
import type { ItemStore } from '../items/store.ts';
import type { Settings } from '../settings/settings.ts';
import type { Caller } from '../tools/caller.ts';
import type { Connections } from '../tools/connections.ts';
import type { Gateway } from '../tools/gateway.ts';
import type { Outbox } from '../tools/outbox.ts';
import type { Servers } from '../tools/servers.ts';

export interface Services {
  gateway: Gateway;
  analyst: Analyst;
  artifacts: ArtifactStore;
  findings: Findings;
  items: ItemStore;
  requests: Requests;
  outbox: Outbox;
  servers: Servers;
  connections: Connections;
  settings: Settings;
  clock: Clock;
}

/** All that a program works with. It calls tools only through `gateway`, as `caller`. */
export interface Context extends Execution, Services {
  caller: Caller;
}
