import { HOUR } from '../../main/base/clock.ts';
import { openSite } from '../support/site.ts';

export const GUARD = 'action safety: The guard on line 2 is off';
export const LEVELLER = 'action equipment: Dock 4 leveller sticks';
export const COUNT = 'suggestion process: Move the count to Fridays';

/** A site with hourly evaluation on, where each `handover` is another shift's. */
export async function openPlant({ tickets = false } = {}) {
  const site = await openSite();
  await site.enableEvaluation({ tickets });
  let shifts = 0;
  const plant = {
    store(lines: string[], labels = {}) {
      return site.deposit(lines, { shift: `shift ${++shifts}`, ...labels });
    },
    async handover(lines: string[], labels = {}) {
      site.pass(HOUR);
      const transcript = await plant.store(lines, labels);
      return { transcript, run: await site.run() };
    },
    async findings({ id }: { id: string }) {
      return (await site.api.transcripts.get({ id })).findings;
    },
    async rows() {
      return (await site.attention('question')).flatMap(({ id, items }) =>
        items.map((row: any) => ({ ...row, question: id })),
      );
    },
    /** Decides every open row. */
    async decideRows(verb: 'accept' | 'dismiss') {
      for (const { id, question } of await plant.rows())
        await site.api.attention.answer({ id: question, [verb]: [id] });
      await site.engine.idle();
    },
    async approveAll() {
      for (const { id } of await site.attention('approval')) await site.api.attention.approve({ id });
      await site.engine.idle();
    },
  };
  return Object.assign(site, plant);
}
