import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { ArtifactStore } from '../artifacts/store.ts';
import type { Requests } from '../attention/requests.ts';
import type { AuditTrail } from '../audit/trail.ts';
import { type Clock, DAY, HOUR, timestamp } from '../base/clock.ts';
import { Failure } from '../base/failure.ts';
import { SELF } from '../base/package.ts';
import type { Database } from '../db/database.ts';
import { BODY, templateValues } from '../findings/plan-action.ts';
import { riskOf } from '../findings/risk.ts';
import type { Flows } from '../flows/flows.ts';
import { fill } from '../flows/templates.ts';
import type { Settings } from '../settings/settings.ts';
import type { Connections } from '../tools/connections.ts';
import type { Delivery, Outbox } from '../tools/outbox.ts';
import type { Servers } from '../tools/servers.ts';
import { standingOf } from './item.ts';
import type { ItemStore } from './store.ts';
import { type Destination, environmentFor, shownDestination, type ShownDestination } from './ticket-destination.ts';

const SERVER = 'ticket-mcp';
const TOOL = `${SERVER}/create_task`;
const LAUNCH = { command: SELF.command, args: [...SELF.args, SERVER] };

/** What approves the report of an undecided hazard. */
const STANDING_CHOICE = 'standing choice';

const HAZARD_REPORT = {
  site: '{{site}}',
  title: 'Undecided hazard: {{title}}',
  body: `Nobody has decided this hazard in Shiftscribe yet.\n\n${BODY}`,
};

interface TicketParts {
  db: Database;
  servers: Servers;
  connections: Connections;
  flows: Flows;
  requests: Requests;
  outbox: Outbox;
  artifacts: ArtifactStore;
  items: ItemStore;
  settings: Settings;
  audit: AuditTrail;
  clock: Clock;
}

/** The engine's side of the bundled ticket server. Once set up it is a registered server, with its secrets kept like any other's. */
export class Tickets {
  readonly #parts: TicketParts;

  constructor(parts: TicketParts) {
    this.#parts = parts;
    const server = parts.servers.find(SERVER);
    // An update can move the program.
    if (!server || !('env' in server.address) || server.address.args.at(-1) !== SERVER) return;
    const address = { ...server.address, ...LAUNCH };
    if (!isDeepStrictEqual(address, server.address)) parts.servers.save({ ...server, address }, 'shiftscribe');
  }

  get destination(): ShownDestination | null {
    const address = this.#parts.servers.find(SERVER)?.address;
    return address && 'env' in address ? shownDestination(address.env) : null;
  }

  /** Registers the server, and puts its tool on the list of every flow that evaluates. */
  async setUp(destination: Destination, by: string): Promise<void> {
    const { connections, outbox } = this.#parts;
    await connections.register(SERVER, { ...LAUNCH, env: { ...SELF.env, ...environmentFor(destination) } }, by);
    this.#editToolLists((tools) => [...new Set([...tools, TOOL])], by);
    void outbox.deliver();
  }

  async turnOff(by: string): Promise<void> {
    const { db, servers, connections, settings } = this.#parts;
    this.#checkSetUp();
    db.transaction(() => {
      servers.remove(SERVER, by);
      this.#editToolLists((tools) => tools.filter((tool) => tool !== TOOL), by);
      settings.change({ report_hazards_after_hours: null });
    });
    await connections.disconnect(SERVER);
  }

  /** Null means never. */
  reportHazardsAfter(hours: number | null, by: string): void {
    const { settings, audit } = this.#parts;
    this.#checkSetUp();
    settings.change({ report_hazards_after_hours: hours });
    audit.record(by, 'settings.changed', 'report_hazards_after_hours', { hours });
  }

  /** Sends a ticket that says it is a test. One that does not get through is not left waiting. */
  async test(by: string): Promise<Pick<Delivery, 'state' | 'detail'>> {
    const { outbox } = this.#parts;
    this.#checkSetUp();
    const id = this.#send(
      { site: 'test', title: 'Test from Shiftscribe', body: 'Tickets arrive here. Nothing needs doing.' },
      by,
    );
    await outbox.idle();
    const delivery = outbox.ofRequest(id)!;
    if (!['sent', 'sending'].includes(delivery.state)) outbox.withdraw(delivery.id, by);
    return { state: delivery.state, detail: delivery.detail };
  }

  /** Reports each hazard that has gone unreviewed for too long, once, if an administrator has chosen that. */
  reportUndecidedHazards(): void {
    const { db, items, artifacts, settings, clock } = this.#parts;
    const hours = settings.values.report_hazards_after_hours;
    if (hours === null || !this.destination) return;
    const sql = `SELECT DISTINCT item_id FROM mentions
      WHERE awaits_review AND NOT EXISTS (SELECT 1 FROM hazard_reports WHERE item_id = mentions.item_id)
        AND finding_id NOT IN (SELECT finding_id FROM hazard_reports)`;
    for (const item_id of db.values<string>(sql)) {
      const { lead, unreviewed, unconfirmed } = standingOf(items.mentions(item_id));
      // A repeat of a hazard that someone has accepted is not reported: that would be its second ticket.
      const hazard = unreviewed ? lead : items.get(item_id).accepted_by ? undefined : unconfirmed[0];
      if (!hazard || !riskOf(hazard) || hazard.created_at > timestamp(clock(), -hours * HOUR)) continue;
      const ticket = fill(HAZARD_REPORT, templateValues(hazard, artifacts.get(hazard.artifact_id)));
      db.transaction(() => {
        const request_id = this.#send(ticket, STANDING_CHOICE);
        db.insert('hazard_reports', { finding_id: hazard.id, item_id, request_id });
      });
    }
  }

  /** Through the outbox like any action, so that it is sent at most once, and rules and the audit trail apply. */
  #send(ticket: Record<string, unknown>, approvedBy: string): string {
    const { db, requests } = this.#parts;
    const call = { tool: TOOL, arguments: ticket };
    const body = { operation: `${TOOL}: ${String(ticket.title)}`, context: String(ticket.body), reasoning: '', call };
    return db.transaction(() => {
      const { id } = requests.requestApproval({ name: 'Shiftscribe', sessionId: randomUUID() }, body, DAY / 1000);
      requests.approve(id, approvedBy);
      return id;
    });
  }

  #editToolLists(edit: (tools: string[]) => string[], by: string): void {
    const { flows } = this.#parts;
    for (const { slug, definition } of flows.list()) {
      if (definition.program !== 'audio-transcription')
        flows.edit(slug, { ...definition, tools: edit(definition.tools) }, by);
    }
  }

  #checkSetUp(): void {
    if (!this.destination)
      throw new Failure('tickets_not_set_up', 'Tickets are not set up. Run: shiftscribe tickets setup');
  }
}
