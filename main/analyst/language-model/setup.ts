import { isIPv4 } from 'node:net';
import type { LanguageModel } from '../analysis.ts';

export interface LocalLanguageModel {
  url: string;
  models: string[];
}

export interface LanguageModelTest {
  seconds: number;
  /** Whether it raised the hazard in a short sample. A model that answers in the right form may still be too weak. */
  foundHazard: boolean;
}

/** Ollama, LM Studio and llama.cpp. */
const USUAL_ADDRESSES = [11434, 1234, 8080].map((port) => `http://127.0.0.1:${port}/v1`);
const LOOK_MILLISECONDS = 2000;

const SAMPLE = [
  'Morning, how was the drive?',
  'We packed 40 pallets, which is on plan.',
  'The guard on press 2 is hanging off, and someone has to fix it before it runs again.',
].map((text) => ({ text }));

/** Asks about a made-up handover, as a run would. Throws a Failure that says what to change. */
export async function testLanguageModel(settings: LanguageModel): Promise<LanguageModelTest> {
  const { consult } = await import('./consult.ts');
  const started = performance.now();
  const proposals = await consult(settings, SAMPLE);
  return {
    seconds: (performance.now() - started) / 1000,
    foundHazard: proposals.some(
      (found) => found.class !== 'info' && found.topic === 'safety' && found.cues.includes(3),
    ),
  };
}

/** The servers among `addresses` that offer a model. */
export async function findLocalLanguageModels(addresses = USUAL_ADDRESSES): Promise<LocalLanguageModel[]> {
  const { listModels } = await import('./endpoint.ts');
  const signal = AbortSignal.timeout(LOOK_MILLISECONDS);
  const servers = await Promise.all(
    addresses.map(async (url) => ({ url, models: await listModels(url, signal).catch(() => []) })),
  );
  return servers.filter(({ models }) => models.length > 0);
}

/** False only for a loopback address. */
export function leavesMachine(url: string): boolean {
  const host = URL.parse(url)?.hostname ?? '';
  return !(host === 'localhost' || host === '[::1]' || (isIPv4(host) && host.startsWith('127.')));
}
