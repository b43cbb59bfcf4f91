import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Behaviour } from './warehouse-server.ts';

/** Starts, steers and watches `warehouse-server.ts`. */
export function warehouseIn(folder: string) {
  mkdirSync(folder, { recursive: true });
  const log = join(folder, 'calls.jsonl');
  return {
    folder,
    address: { command: process.execPath, args: [join(import.meta.dirname, 'warehouse-server.ts'), folder], env: {} },
    behave: (behaviour: Behaviour) => writeFileSync(join(folder, 'behaviour.json'), JSON.stringify(behaviour)),
    calls(tool?: string): any[] {
      const lines = existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : [];
      return lines.map((line) => JSON.parse(line)).filter((call) => !tool || call.tool === tool);
    },
  };
}
