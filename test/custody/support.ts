import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { EngineOptions } from '../../main/engine.ts';
import { LABELS, openSite, type Site, vttOf } from '../support/site.ts';

/** Every word of these that is `zq…` occurs nowhere else. */
export const PRIVATE = [
  'action safety: The guard at Zqhazard is off',
  'suggestion process: Ask Zqcolleague about the count',
  'info other: Zqgossip',
];
export const OTHER = ['action equipment: Pump nine leaks oil', 'suggestion inventory: Order more pallets'];

/** The files that hold a private word, in any letter case. An index token shares its start with its neighbour. */
export function traces(...folders: string[]) {
  const files = folders.flatMap((folder) => globSync(join(folder, '**'))).filter((file) => statSync(file).isFile());
  return files.filter((file) => /zq(haz|col|gos|fil|aud)|colleague|gossip/i.test(readFileSync(file, 'latin1')));
}

export async function siteWithTickets(options: Partial<EngineOptions> = {}) {
  const site = await openSite(options);
  await site.enableEvaluation({ tickets: true });
  return site;
}

/** Transcribes through the warehouse server, with the audio stored. */
export async function record(site: Site, lines: string[], flow = 'audio-transcription-agent') {
  await site.api.settings.change({ store_audio: true });
  await site.api.servers.add({ name: 'audio-mcp', address: site.warehouse.address });
  await site.api.flows.enable({ slug: flow });
  site.warehouse.behave({ transcript: [{ type: 'text', text: vttOf(...lines) }] });
  const run = await site.run(flow, { ...LABELS, audio_ref: 'nord/late' });
  const { items } = await site.api.artifacts.search({ kinds: ['transcript'] });
  return { run, id: items[0]!.id };
}

/** Approves every action and dismisses every row. */
export async function decideAll(site: Site) {
  for (const { id } of await site.attention('approval')) await site.api.attention.approve({ id });
  for (const { id, items } of await site.attention('question')) {
    await site.api.attention.answer({ id, dismiss: items.map((item: any) => item.id) });
  }
  await site.engine.idle();
}

export const tickets = (site: Site) => site.warehouse.calls('create_task');
