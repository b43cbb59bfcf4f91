import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import type { Transcript } from '../../main/transcript/cue.ts';

export function transcriptOf(...texts: string[]): Transcript {
  return { cues: texts.map((text, index) => ({ start: 5 * index, end: 5 * index + 4, text })) };
}

export const HANDOVER = transcriptOf(
  'Morning. Did you get home all right in that fog?',
  'We packed 412 pallets overnight, which is just above plan.',
  'The light curtain on palletiser 2 has been bridged, so it keeps running when you reach in.',
  'Somebody has to take that bridge out before anyone works there.',
  'We are down to the last 3 rolls of stretch wrap, so more needs ordering today.',
  'The label printer on line 5 was jamming, but Roberta fixed it and it has been fine since.',
  'Right, see you tomorrow.',
);

type Handler = (request: IncomingMessage & { body: any }, response: ServerResponse) => unknown;

/** An OpenAI-compatible server on a free loopback port. What `handle` returns is the model's answer. */
export async function mockLanguageModel(handle: Handler) {
  const requests: Parameters<Handler>[0][] = [];
  const server = createServer(async (incoming, response) => {
    const request = Object.assign(incoming, { body: incoming.method === 'POST' ? await json(incoming) : undefined });
    requests.push(request);
    response.setHeader('content-type', 'application/json');
    const answer = handle(request, response);
    if (answer === undefined) return;
    const content = typeof answer === 'string' ? answer : JSON.stringify(answer);
    response.end(JSON.stringify({ choices: [{ finish_reason: 'stop', message: { content } }] }));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return { requests, settings: { url, model: 'mock', contextTokens: 8192, timeoutSeconds: 20 } };
}
