import { resolve } from 'node:path';
import type { CommanderError } from 'commander';
import { defaultDataFolder } from '../api/address.ts';
import type { Attachment } from '../api/attach.ts';

/** What every command shares: the global options, the engine, and the two ways of printing. */
export class Terminal {
  json = false;
  #chosenFolder: string | undefined;
  #lastProgress = { text: '', at: 0 };

  get dataFolder(): string {
    return this.#chosenFolder ?? defaultDataFolder();
  }

  get hasChosenDataFolder(): boolean {
    return this.#chosenFolder !== undefined;
  }

  useDataFolder(folder: string): void {
    this.#chosenFolder = resolve(folder);
  }

  /** Works whether or not the app is running. */
  async withEngine<T>(work: (attachment: Attachment) => Promise<T>): Promise<T> {
    const { attach } = await import('../api/attach.ts');
    const attachment = await attach({ dataFolder: this.dataFolder });
    try {
      return await work(attachment);
    } finally {
      await attachment.detach();
    }
  }

  /** The usual command: one call, and its answer printed. */
  async show<T>(call: (api: Attachment['api']) => Promise<T>, describe: (value: T) => string): Promise<void> {
    await this.withEngine(async ({ api }) => this.print(await call(api), describe));
  }

  print<T>(value: T, describe: (value: T) => string): void {
    this.#clearProgress();
    process.stdout.write(`${this.json ? JSON.stringify(value ?? {}) : printable(describe(value))}\n`);
  }

  /** A remark beside the result, on stderr. */
  tell(text: string): void {
    this.#clearProgress();
    process.stderr.write(`${printable(text)}\n`);
  }

  /** Rewrites one line on a terminal, and otherwise adds one every few seconds. */
  progress(text: string): void {
    const { isTTY } = process.stderr;
    const at = performance.now();
    if (text === this.#lastProgress.text || at - this.#lastProgress.at < (isTTY ? 100 : 3000)) return;
    process.stderr.write(isTTY ? `\r\u001B[K${text}` : `${text}\n`);
    this.#lastProgress = { text, at };
  }

  async refuse(cause: unknown): Promise<void> {
    const error = (await import('../api/attach.ts')).failureOf(cause);
    if (this.json) this.print({ error }, String);
    else this.tell(`${error.hint} (${error.code})`);
    process.exitCode = 1;
  }

  /** Commander has already explained it on stderr. Help and the version come this way too. */
  wrongUsage({ exitCode, code, message }: CommanderError): void {
    if (exitCode === 0) return;
    const hint =
      code === 'commander.help' ? 'Name a command. Add --help to list them.' : message.replace(/^error: /, '');
    if (this.json) this.print({ error: { code: 'usage', hint } }, String);
    process.exitCode = 2;
  }

  #clearProgress(): void {
    if (process.stderr.isTTY && this.#lastProgress.text) process.stderr.write('\r\u001B[K');
    this.#lastProgress.text = '';
  }
}

/** Users' text must not reach a terminal as escape sequences. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}
