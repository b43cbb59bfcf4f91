import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Timestamp } from '../base/clock.ts';
import type { DeliveryState } from '../tools/outbox.ts';
import type { Receipt } from './receipt.ts';
import type { Target } from './removal.ts';

export interface SentAction {
  request_id: string;
  state: DeliveryState;
  tool: string;
  approved_by: string;
  sent_at: Timestamp;
  /** The passage that it is about, by which it is known when it is raised under another id. */
  transcript_sha256?: string;
  cues?: number[];
  /** It reported the passage as an undecided hazard, and is not its ticket. */
  is_hazard_report: boolean;
}

export type LedgerEntry =
  | { type: 'erasure'; target: Target; receipt: Receipt }
  | { type: 'hold'; id: string; held: boolean; at: Timestamp }
  | ({ type: 'action' } & SentAction);

/**
 * What a restore must not undo: erasures, holds and sent actions. It is a file beside the database, so that it outlives
 * that, and the backup folder has a copy, for when the workstation is lost. It holds ids, never anything that was said.
 */
export class Ledger {
  readonly #file: string;

  constructor(folder: string) {
    this.#file = join(folder, 'ledger.jsonl');
  }

  get exists(): boolean {
    return existsSync(this.#file);
  }

  add(entry: LedgerEntry): void {
    this.#append([JSON.stringify(entry)]);
  }

  entries<Type extends LedgerEntry['type']>(type: Type): Extract<LedgerEntry, { type: Type }>[] {
    return [...this.#lines()].flatMap((line) => {
      try {
        return line.startsWith(`{"type":"${type}"`) ? [JSON.parse(line)] : [];
      } catch {
        // A crash or a full disk cut this line off, and what it announced then did not go ahead.
        return [];
      }
    });
  }

  /** Adds what only the other has. */
  absorb(other: Ledger): void {
    this.#append([...other.#lines().difference(this.#lines())]);
  }

  #lines(): Set<string> {
    return new Set(this.exists ? readFileSync(this.#file, 'utf8').split('\n').filter(Boolean) : []);
  }

  /** Each line brings its own break before it, so that one that was cut off does not spoil the next. */
  #append(lines: string[]): void {
    appendFileSync(this.#file, lines.map((line) => `\n${line}`).join(''), { flush: true, mode: 0o600 });
  }
}
