import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EVALUATION, openSite, scratchFolder, type Site } from '../support/site.ts';
import { serveWarehouse } from '../support/warehouse-http.ts';
import { warehouseIn } from '../support/warehouse.ts';
import { expectPromisesKept, review } from './promises.ts';

/** With no consent basis, so that the transcribing presets park on their question too. */
const PAYLOAD = { site: 'nord', shift: 'late', audio_ref: 'nord/late' };

/** Takes the scenario to its end from wherever it stands. */
async function finish(site: Site, flow: string, calls: () => any[]) {
  for (const slug of new Set([flow, EVALUATION])) {
    await site.catchUp();
    if (!(await site.api.runs.list({ flow: slug })).length) await site.run(slug, slug === EVALUATION ? {} : PAYLOAD);
    for (let [entry] = await site.api.attention.list(); entry; [entry] = await site.api.attention.list()) {
      const { verb, input } = review(entry, calls())!;
      await site.api.attention[verb](input);
      await site.engine.idle();
    }
  }
  expectPromisesKept(site.engine, calls());
}

test.for(['audio-transcription-agent', EVALUATION, 'shift-handover'])(
  '%s survives a crash after each commit',
  async (flow) => {
    const folder = scratchFolder();
    const warehouse = warehouseIn(join(folder, 'warehouse'));
    const calls = () => warehouse.calls('create_task');
    const { url } = await serveWarehouse(warehouse.folder);
    const site = await openSite();
    for (const name of ['audio-mcp', 'tickets']) await site.api.servers.add({ name, address: { url } });
    await site.api.settings.change({ store_audio: true });
    await site.api.flows.enable({
      slug: EVALUATION,
      scope: 'account',
      grantAccountScope: true,
      tools: ['tickets/create_task'],
    });
    await site.api.flows.enable({ slug: flow, tools: ['tickets/create_task'] });
    if (flow === EVALUATION) {
      await site.deposit(['action safety: The guard is off', 'suggestion process: Move the count']);
      await site.deposit(['action inventory: Count row F', 'suggestion staffing: Add a packer'], { site: 'sued' });
    }

    // A copy of the folder is what a power cut leaves. The outside world is taken both just after the commit and just
    // before the next one, since a call may go out in between.
    const crashes: { dataFolder: string; sent: any[] }[] = [];
    site.engine.db.on('commit', () => {
      const previous = crashes.at(-1);
      if (previous && previous.sent.length < calls().length) {
        cpSync(previous.dataFolder, `${previous.dataFolder}-sent`, { recursive: true });
        crashes.push({ dataFolder: `${previous.dataFolder}-sent`, sent: calls() });
      }
      const dataFolder = join(folder, `commit-${crashes.length}`);
      cpSync(site.engine.dataFolder, dataFolder, { recursive: true });
      crashes.push({ dataFolder, sent: calls() });
    });
    await finish(site, flow, calls);
    await site.engine.close();
    expect(crashes.length).toBeGreaterThan(15);

    for (const { dataFolder, sent } of crashes) {
      writeFileSync(
        join(warehouse.folder, 'calls.jsonl'),
        [{ tool: 'none' }, ...sent].map((call) => `${JSON.stringify(call)}\n`).join(''),
      );
      const restarted = await openSite({ dataFolder });
      await finish(restarted, flow, calls);
      for (const audio of (await restarted.api.artifacts.search({ kinds: ['audio'] })).items) {
        expect(restarted.engine.artifacts.read(audio)).toHaveLength(audio.size_bytes);
      }
      await restarted.engine.close();
    }
  },
);
