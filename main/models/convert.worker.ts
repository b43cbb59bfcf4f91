import { workerData } from 'node:worker_threads';
import type { CatalogEntry } from './catalog.ts';
import { convertMiniLm } from './minilm/convert.ts';
import { convertWhisper } from './whisper/convert.ts';

const { job, source, target } = workerData as { job: CatalogEntry['job']; source: string; target: string };
if (job === 'speech') await convertWhisper(source, target);
else convertMiniLm(source, target);
