import { deserializeMessage, type ReadBuffer } from '@modelcontextprotocol/sdk/shared/stdio.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';

/**
 * The SDK's stdio transports copy and search all of an unfinished message on every chunk, which takes minutes for an
 * hour of audio. They have no option for another reader, so this puts one in the place of theirs.
 */
export function withLinearReader<Transport extends object>(transport: Transport, maxBytes: number): Transport {
  return Object.assign(transport, { _readBuffer: new LineReader(maxBytes) });
}

class LineReader implements Pick<ReadBuffer, 'append' | 'readMessage' | 'clear'> {
  readonly #maxBytes: number;
  readonly #lines: Buffer[] = [];
  #parts: Buffer[] = [];
  #size = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  append(chunk: Buffer): void {
    let start = 0;
    for (let end; (end = chunk.indexOf('\n', start)) >= 0; start = end + 1) {
      this.#lines.push(Buffer.concat([...this.#parts, chunk.subarray(start, end)]));
      this.clear();
    }
    this.#parts.push(chunk.subarray(start));
    this.#size += chunk.length - start;
    if (this.#size <= this.#maxBytes) return;
    this.clear();
    throw new Error(`A message is longer than ${this.#maxBytes} bytes.`);
  }

  readMessage(): JSONRPCMessage | null {
    const line = this.#lines.shift();
    return line ? deserializeMessage(line.toString()) : null;
  }

  clear(): void {
    this.#parts = [];
    this.#size = 0;
  }
}
