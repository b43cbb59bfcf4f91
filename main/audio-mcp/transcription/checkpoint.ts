import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import type { Cue } from '../../transcript/cue.ts';
import type { RecognitionSettings, Spool } from '../spool.ts';

export interface Position {
  track: number;
  seconds: number;
}

/** A stretch of one track that has been recognised. */
export interface Step {
  from: Position;
  to: Position;
  tracks: number;
  cues: Cue[];
  language?: string;
  /** The audio ended here. A capture may still be continued. */
  atEnd?: boolean;
}

/** The steps of one transcription, a line each, so that it resumes where it stopped. Other settings have another file. */
export class Checkpoint {
  readonly file: string;
  readonly steps: Step[] = [];

  constructor(spool: Spool, ref: string, settings: RecognitionSettings) {
    this.file = Checkpoint.fileFor(spool, ref, settings);
    const lines = existsSync(this.file) ? readFileSync(this.file, 'utf8').split('\n') : [];
    for (const step of lines.flatMap(parseLine)) {
      // Anything else was written by a second server at work on the same recording, or follows a torn line.
      if (step.from.track === this.position.track && step.from.seconds === this.position.seconds) this.steps.push(step);
    }
  }

  static fileFor(spool: Spool, ref: string, { model, languages, vocabulary }: RecognitionSettings): string {
    const key = createHash('sha256').update(JSON.stringify([model, languages.toSorted(), vocabulary.toSorted()]));
    return spool.path(ref, `transcript-${key.digest('hex').slice(0, 16)}.jsonl`);
  }

  get position(): Position {
    return this.steps.at(-1)?.to ?? { track: 0, seconds: 0 };
  }

  get atEnd(): boolean {
    return this.steps.at(-1)?.atEnd ?? false;
  }

  /** In the order in which they were recognised, so that a client can ask for only the new ones. */
  get cues(): Cue[] {
    return this.steps.flatMap(({ cues }) => cues);
  }

  /** Each of several tracks counts for its share of the recording's length. */
  doneSeconds(length = 0): number {
    const { track, seconds } = this.position;
    return this.atEnd ? seconds : (track * length + seconds) / (this.steps.at(-1)?.tracks ?? 1);
  }

  append(step: Step): void {
    appendFileSync(this.file, `\n${JSON.stringify(step)}`);
    this.steps.push(step);
  }
}

function parseLine(line: string): Step[] {
  try {
    return [JSON.parse(line)];
  } catch {
    return [];
  }
}
