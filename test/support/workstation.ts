import { join } from 'node:path';
import { apiRouter } from '../../main/api/router.ts';
import { Engine, type EngineOptions } from '../../main/engine.ts';
import { writeWebVtt } from '../../main/transcript/write.ts';
import { fakeAnalyst } from './fake-analyst.ts';
import { warehouseIn } from './warehouse.ts';

export const LABELS = { site: 'nord', shift: 'late', consent_basis: 'works-agreement-2026-03' };
export const EVALUATION = 'transcript-evaluation';

export function vttOf(...lines: string[]) {
  return writeWebVtt({ cues: lines.map((text, index) => ({ start: index * 4, end: index * 4 + 4, text })) });
}

/** For vitest and Playwright alike: a real engine and database, a settable clock, and the fake analyst. */
export async function siteIn(folder: string, now: number, options: Partial<EngineOptions> = {}) {
  const open = (): Promise<Engine> =>
    Engine.open({
      reopen: () => site.restart(),
      dataFolder: join(folder, 'data'),
      clock: () => new Date(now),
      analyst: fakeAnalyst(),
      ...options,
    });

  const site = {
    engine: await open(),
    warehouse: warehouseIn(join(folder, 'warehouse')),

    get api() {
      return apiRouter.createCaller({ engine: site.engine, via: 'command', actor: 'reviewer', signInUrl: () => '' });
    },

    /** Moves the clock, backwards too. */
    pass(milliseconds: number) {
      now += milliseconds;
    },

    async restart() {
      await site.engine.close();
      site.engine = await open();
    },

    async catchUp() {
      site.engine.catchUp();
      await site.engine.idle();
    },

    /** Stores a transcript with one cue a line. */
    async deposit(lines: string[], labels = {}) {
      const files = [{ name: 'handover.vtt', base64: Buffer.from(vttOf(...lines)).toString('base64') }];
      return (await site.api.transcripts.import({ ...LABELS, ...labels, files }))[0]!;
    },

    /** Turns on hourly evaluation of everything. With `tickets`, actions go to the warehouse server. */
    async enableEvaluation({ tickets = false, slug = EVALUATION, site: siteLabel = '' } = {}) {
      if (tickets) await site.api.servers.add({ name: 'tickets', address: site.warehouse.address });
      const tools = tickets ? ['tickets/create_task'] : [];
      return site.api.flows.enable({ slug, scope: 'account', grantAccountScope: true, tools, site: siteLabel });
    },

    /** The run, once everything has ended or parked. */
    async settled({ run_id }: { run_id: string | null }) {
      await site.engine.idle();
      return site.api.runs.show({ id: run_id! });
    },

    async run(flow = EVALUATION, payload = {}) {
      return site.settled(await site.api.runs.start({ flow, payload }));
    },

    async attention(type: 'question' | 'approval' | 'delivery' | 'failure'): Promise<any[]> {
      return (await site.api.attention.list()).filter((entry) => entry.type === type);
    },

    text: (artifactId: unknown) => site.engine.artifacts.text(site.engine.artifacts.get(artifactId as string)),
  };
  // Tests sleep through years, and would take a backup on every day of them.
  site.engine.settings.change({ backup_daily: false });
  return site;
}

export type Site = Awaited<ReturnType<typeof siteIn>>;
