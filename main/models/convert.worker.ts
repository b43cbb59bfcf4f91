import { workerData } from 'node:worker_threads';
import type { CatalogEntry } from './catalog.ts';
import { convertMiniLm } from './minilm/convert.ts';

const { job, source, target } = workerData as { job: CatalogEntry['job']; source: string; target: string };
if (job === 'speech') throw new Error('Speech models cannot be converted yet.');
await convertMiniLm(source, target);
