import { randomUUID } from 'node:crypto';
import type { AuditTrail } from '../audit/trail.ts';
import { type Clock, DAY, type Timestamp, timestamp } from '../base/clock.ts';
import { Failure } from '../base/failure.ts';
import type { Database } from '../db/database.ts';
import { nextDueTime } from './cron.ts';
import {
  ACCOUNT_SCOPE_GRANT,
  checkedDefinition,
  type Criteria,
  criteriaOf,
  type Definition,
  hasWindows,
} from './definition.ts';
import { loadPresets, type Preset } from './presets.ts';

/** A site's own copy of a preset. Its id is the `agent_id` of what its runs deposit. */
export interface Flow {
  id: string;
  slug: string;
  preset: string;
  enabled: boolean;
  definition: Definition;
  grants: string[];
  scope_chosen: boolean;
  next_due_at: Timestamp | null;
  next_window_from: Timestamp | null;
}

export interface EnableOptions {
  scope?: Criteria['scope'];
  grantAccountScope?: boolean;
  site?: string;
  /** Added to the flow's list. */
  tools?: string[];
}

/** How far back the first window reaches, and the first one after a flow's scope has been widened. */
const CATCH_UP = 7 * DAY;

export class Flows {
  readonly presets: Preset[] = loadPresets();
  readonly #db: Database;
  readonly #audit: AuditTrail;
  readonly #clock: Clock;
  /** Returns a time, `until` or later, that lies between all that is stored and all that will be. */
  readonly closeWindow: (until: Timestamp) => Timestamp;

  constructor(db: Database, audit: AuditTrail, clock: Clock, closeWindow: Flows['closeWindow']) {
    this.closeWindow = closeWindow;
    this.#db = db;
    this.#audit = audit;
    this.#clock = clock;
    db.transaction(() => {
      for (const preset of this.presets) if (!this.#find(preset.slug)) this.#insert(preset, preset.slug);
    });
  }

  list(): Flow[] {
    return this.#db.all('SELECT * FROM flows ORDER BY rowid');
  }

  get(slugOrId: string): Flow {
    const flow = this.#find(slugOrId);
    if (flow) return flow;
    const slugs = this.list().map(({ slug }) => slug);
    throw new Failure('flow_not_found', `There is no such flow. The flows are: ${slugs.join(', ')}.`);
  }

  /** Makes another, disabled copy of a preset. */
  copy(presetSlug: string, by: string): Flow {
    const preset = this.presets.find(({ slug }) => slug === this.get(presetSlug).preset);
    if (!preset) throw new Failure('flow_not_found', 'That preset is no longer shipped.');
    const number = this.list().filter((flow) => flow.preset === preset.slug).length + 1;
    const definition = { ...preset.definition, name: `${preset.definition.name} ${number}` };
    return this.#db.transaction(() => {
      const flow = this.#insert({ ...preset, definition }, `${preset.slug}-${number}`);
      this.#audit.record(by, 'flow.created', flow.slug);
      return flow;
    });
  }

  edit(slug: string, definition: unknown, by: string): Flow {
    const flow = this.get(slug);
    const edited = checkedDefinition(definition);
    if (edited.program !== flow.definition.program) {
      throw new Failure('invalid_request', 'program: a flow keeps its program. Copy another preset instead.');
    }
    const choseScope = hasWindows(edited) && criteriaOfFlow(edited).scope === 'account';
    return this.#save(flow, { definition: edited, scope_chosen: flow.scope_chosen || choseScope }, by, 'flow.edited');
  }

  enable(slug: string, { scope, grantAccountScope, site, tools = [] }: EnableOptions, by: string): Flow {
    const flow = this.get(slug);
    const definition = structuredClone(flow.definition);
    const schedule = definition.schedule_config;
    definition.tools = [...new Set([...definition.tools, ...tools])];
    if (schedule && hasWindows(definition)) {
      if (!scope && !flow.scope_chosen) throw new Failure('scope_required', SCOPE_HINT);
      const criteria = criteriaOf(schedule.payload);
      const labels = { ...criteria.labels, site: site ?? criteria.labels.site ?? '' };
      schedule.payload = { ...criteria, scope: scope ?? criteria.scope, labels };
    } else if (scope === 'account' || site) {
      throw new Failure('invalid_request', 'Only a scheduled evaluation has a scope and a site to choose.');
    }
    const grants = grantAccountScope ? [ACCOUNT_SCOPE_GRANT] : flow.grants;
    const changes = { enabled: true, scope_chosen: true, definition: checkedDefinition(definition), grants };
    return this.#save(flow, changes, by, 'flow.enabled');
  }

  disable(slug: string, by: string): Flow {
    return this.#save(this.get(slug), { enabled: false }, by, 'flow.disabled');
  }

  setAccountScopeGrant(slug: string, granted: boolean, by: string): Flow {
    return this.#save(this.get(slug), { grants: granted ? [ACCOUNT_SCOPE_GRANT] : [] }, by, 'flow.grant_changed');
  }

  setNextDue(id: string, time: Timestamp): void {
    this.#db.update('flows', id, { next_due_at: time });
  }

  setNextWindow(id: string, from: Timestamp): void {
    this.#db.update('flows', id, { next_window_from: from });
  }

  /** Makes the next window start at `from` or earlier. What the flow has already evaluated is not evaluated again. */
  oweSince(id: string, from: Timestamp): void {
    this.#db.run(
      'UPDATE flows SET next_window_from = min(coalesce(next_window_from, ?), ?) WHERE id = ?',
      from,
      from,
      id,
    );
  }

  #find(slugOrId: string): Flow | undefined {
    return this.#db.get('SELECT * FROM flows WHERE ? IN (slug, id)', slugOrId);
  }

  #insert({ slug: preset, definition }: Preset, slug: string): Flow {
    this.#db.insert('flows', {
      id: randomUUID(),
      slug,
      preset,
      enabled: false,
      definition,
      grants: [],
      scope_chosen: false,
    });
    return this.get(slug);
  }

  #save(before: Flow, changes: Partial<Flow>, by: string, event: string): Flow {
    const after = { ...before, ...changes };
    const now = this.#clock();
    const schedule = after.definition.schedule_config;
    const upcoming = after.enabled && schedule ? nextDueTime(schedule, now) : null;
    const overdue = upcoming && before.next_due_at && before.next_due_at <= timestamp(now) ? before.next_due_at : null;
    return this.#db.transaction(() => {
      this.#db.update('flows', after.id, { ...changes, next_due_at: overdue ?? upcoming });
      if (hasWindows(after.definition) && (before.next_window_from ? widens(before, after) : after.enabled)) {
        // Or a clock set back could stamp a new transcript earlier than the first window.
        this.closeWindow(timestamp(now));
        this.oweSince(after.id, timestamp(now, -CATCH_UP));
      }
      this.#audit.record(by, event, after.slug, { grants: after.grants.join(), tools: after.definition.tools.join() });
      return this.get(after.id);
    });
  }
}

const SCOPE_HINT =
  'Say whose transcripts to read. `--scope account --grant-account-scope` reads all of them; `--scope own` only those that this flow deposits.';

export function criteriaOfFlow(definition: Definition): Criteria {
  return criteriaOf(definition.schedule_config?.payload);
}

function widens(flowBefore: Flow, flowAfter: Flow): boolean {
  const before = criteriaOfFlow(flowBefore.definition);
  const after = criteriaOfFlow(flowAfter.definition);
  return (
    (before.scope === 'own' && after.scope === 'account') ||
    Object.entries(before.labels).some(([key, value]) => value !== '' && after.labels[key] !== value) ||
    after.kinds.some((kind) => !before.kinds.includes(kind))
  );
}
