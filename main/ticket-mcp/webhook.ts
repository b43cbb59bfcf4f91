import { once } from 'node:events';
import { request as http, type IncomingMessage } from 'node:http';
import { request as https } from 'node:https';
import { errorCode } from '../base/failure.ts';
import { heading, mayHaveArrived, notSent, refused, type Send, type Ticket } from './ticket.ts';

export interface Webhook {
  url: string;
  token?: string;
  timeout: number;
}

const ANSWER_LENGTH = 500;

/** These send the request elsewhere untouched. After a 302 or 303, the work may well have been done. */
const MOVED = [301, 307, 308];

/**
 * Not `fetch`, which repeats a request that is answered with 421 and does not tell whether it ever connected.
 * No message names the address, since its path is often the secret.
 */
export function webhookSender({ url, token, timeout }: Webhook): Send {
  const isSecure = new URL(url).protocol === 'https:';
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
  return async (ticket) => {
    const request = (isSecure ? https : http)(url, {
      method: 'POST',
      headers,
      agent: false,
      signal: AbortSignal.timeout(timeout),
    });
    let hasConnected = false;
    request.on('socket', (socket) => socket.once(isSecure ? 'secureConnect' : 'connect', () => (hasConnected = true)));
    request.on('error', () => {}).end(JSON.stringify({ ...ticket, text: chatText(ticket) }));
    const [response] = (await once(request, 'response').catch((error: unknown) => {
      const cause = errorCode(error) === 'ABORT_ERR' ? 'timed out' : errorCode(error);
      throw hasConnected
        ? mayHaveArrived(`The webhook did not answer (${cause}).`)
        : notSent(`The webhook could not be reached (${cause}).`);
    })) as [IncomingMessage];

    const status = response.statusCode!;
    if (status < 300) return (await answerIn(response)) || `The webhook took it (${status}).`;
    response.destroy();
    const isRefusal = MOVED.includes(status) || (status >= 400 && status < 500);
    throw (isRefusal ? refused : mayHaveArrived)(`The webhook answered ${status}.`);
  };
}

/** Chat webhooks show only `text`, and read `<…>` in it as a mention or a link. */
function chatText(ticket: Ticket): string {
  const text = ticket.body.startsWith(ticket.title)
    ? `[${ticket.site}] ${ticket.body}`
    : `${heading(ticket)}\n\n${ticket.body}`;
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** The start of the answer. The ticket has been taken, so an answer that breaks off is no failure. */
async function answerIn(response: IncomingMessage): Promise<string> {
  let text = '';
  response.setEncoding('utf8').on('data', (chunk: string) => {
    if ((text += chunk).length > ANSWER_LENGTH) response.destroy();
  });
  await once(response, 'close').catch(() => {});
  return response.headers['content-type']?.includes('html') ? '' : text.slice(0, ANSWER_LENGTH).trim();
}
