import { EventEmitter, once } from 'node:events';
import type { ServerResponse } from 'node:http';

/** Commands that are using this engine. Each holds a request open, so one that dies is noticed at once. */
export class Guests {
  readonly #events = new EventEmitter();
  #count = 0;
  #closed = false;
  /** Resolves when a host that is to stay has called, and so is waiting for the data folder. */
  readonly successor: Promise<unknown> = once(this.#events, 'successor');

  get isEmpty(): boolean {
    return this.#count === 0;
  }

  admit(connection: ServerResponse, stays: boolean): Response {
    if (this.#closed) return new Response(null, { status: 503 });
    if (stays) this.#events.emit('successor');
    this.#count++;
    connection.once('close', () => --this.#count === 0 && this.#events.emit('empty'));
    return new Response(new ReadableStream({ start: (body) => body.enqueue(Buffer.from('\n')) }));
  }

  async gone(): Promise<void> {
    if (!this.isEmpty) await once(this.#events, 'empty');
  }

  /** Later commands are turned away, and host the engine themselves. */
  close(): void {
    this.#closed = true;
  }
}
