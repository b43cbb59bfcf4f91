import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Api, attach, failureOf } from '../../main/api/attach.ts';
import { Engine } from '../../main/engine.ts';
import { commandLine } from '../support/command.ts';
import { ENABLE_WITH_TICKETS, HANDOVER } from '../support/handover.ts';
import { ensureModels } from '../support/models.ts';
import { EVALUATION, LABELS, scratchFolder } from '../support/site.ts';
import { serveWarehouse } from '../support/warehouse-http.ts';
import { warehouseIn } from '../support/warehouse.ts';
import { expectPromisesKept, review } from './promises.ts';

const KILLS = Number(process.env.KILLS ?? 20);

test(
  `the real process, killed ${KILLS} times at random, loses and repeats nothing`,
  { timeout: 60_000 + KILLS * 10_000 },
  async () => {
    await ensureModels('minilm');
    const folder = scratchFolder();
    const dataFolder = join(folder, 'data');
    const warehouse = warehouseIn(join(folder, 'warehouse'));
    const { url } = await serveWarehouse(warehouse.folder);
    const shiftscribe = commandLine(dataFolder);
    for (const name of ['audio-mcp', 'tickets']) await shiftscribe.run('servers', 'add', name, '--url', url);
    await shiftscribe.run(...ENABLE_WITH_TICKETS);
    await shiftscribe.run('flows', 'enable', 'shift-handover', '--tool', 'tickets/create_task');
    await shiftscribe.run('flows', 'enable', 'audio-transcription-agent');

    const decideAll = async (api: Api) => {
      const entries = await api.attention.list.query();
      for (const entry of entries) {
        const decision = review(entry, warehouse.calls('create_task'));
        if (decision) await api.attention[decision.verb].mutate(decision.input);
      }
      return entries.length;
    };

    const acknowledged: string[] = [];
    let sites = 0;
    const work = async (api: Api) => {
      for (;;) {
        await decideAll(api);
        // Only while the engine keeps up, so that kills land in every stage and not in one growing backlog.
        if ((await api.runs.running.query()).length > 2) continue;
        const labels = { ...LABELS, site: `site-${sites++}` };
        const flow = [EVALUATION, 'shift-handover', 'audio-transcription-agent'][sites % 3]!;
        if (flow === EVALUATION) {
          const [stored] = await api.transcripts.import.mutate({
            ...labels,
            files: [{ name: 'a.vtt', base64: btoa(HANDOVER) }],
          });
          acknowledged.push(stored!.id);
        }
        await api.runs.start.mutate({ flow, payload: flow === EVALUATION ? {} : { ...labels, audio_ref: 'any' } });
      }
    };

    const lifetimes = await fc.sample(fc.noBias(fc.nat(1200)), { numRuns: KILLS });
    expect(lifetimes).toHaveLength(KILLS);
    for (const lifetime of lifetimes) {
      const engine = shiftscribe.start('serve');
      await once(engine.stdout, 'data');
      const { api, detach } = await attach({ dataFolder });
      const working = work(api).catch(failureOf);
      await setTimeout(lifetime);
      engine.kill('SIGKILL');
      await Promise.all([once(engine, 'exit'), detach()]);
      expect(await working).toMatchObject({ code: 'engine_stopped' });
    }

    const { api, host, detach } = await attach({ dataFolder, stays: true });
    await host!.engine.idle();
    await api.runs.start.mutate({ flow: EVALUATION });
    do await host!.engine.idle();
    while (await decideAll(api));
    await detach();

    const engine = await Engine.open({ dataFolder });
    expect(acknowledged.filter((id) => !engine.artifacts.find(id))).toEqual([]);
    expectPromisesKept(engine, warehouse.calls('create_task'));
    await engine.close();
  },
);
