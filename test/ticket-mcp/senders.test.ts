import { describe, expect, test } from 'vitest';
import { emailSender } from '../../main/ticket-mcp/email.ts';
import { webhookSender } from '../../main/ticket-mcp/webhook.ts';
import { openMailServer, openWebhook, SECRET } from './receivers.ts';

const TICKET = { site: 'nord', title: 'Tür 4 klemmt', body: 'Seit gestern <!channel> & heute' };

describe('by webhook', () => {
  test('a ticket is one JSON post, and its answer is kept', async () => {
    const hook = await openWebhook();
    expect(await webhookSender({ ...hook.destination, timeout: 5000 })(TICKET)).toBe('{"key":"OPS-42"}');
    const text = '[nord] Tür 4 klemmt\n\nSeit gestern &lt;!channel&gt; &amp; heute';
    expect(hook.posts).toMatchObject([{ headers: { authorization: `Bearer ${SECRET}` }, body: { ...TICKET, text } }]);
  });

  test.for([
    [401, 'ticket_refused'],
    [421, 'ticket_refused'],
    [307, 'ticket_refused'],
    [302, 'outcome_unknown'],
    [500, 'outcome_unknown'],
    [504, 'outcome_unknown'],
    ['by hanging up', 'outcome_unknown'],
    ['too late', 'outcome_unknown'],
  ] as const)('answered %s, it is %s, and is not repeated', async ([answer, code]) => {
    const hook = await openWebhook();
    hook.answer = (response, request) => {
      if (answer === 'by hanging up') request.socket.destroy();
      else if (answer !== 'too late') response.writeHead(answer, { location: '/elsewhere' }).end(request.url);
    };
    const timeout = answer === 'too late' ? 1000 : 5000;
    const failure = await webhookSender({ ...hook.destination, timeout })(TICKET).catch((error) => error);
    expect(failure).toMatchObject({ code, hint: expect.not.stringContaining(SECRET) });
    expect(hook.posts).toHaveLength(1);
  });

  test('a success whose answer breaks off is still a success', async () => {
    const hook = await openWebhook();
    hook.answer = (response, request) =>
      response.writeHead(201, { 'content-length': 99 }).write('T-1', () => request.socket.end());
    expect(await webhookSender({ ...hook.destination, timeout: 5000 })(TICKET)).toBe('T-1');
  });
});

describe('by e-mail', () => {
  const senderTo = ({ destination }: Awaited<ReturnType<typeof openMailServer>>, changes = {}) =>
    emailSender({ ...destination, to: destination.to.join(), timeout: 5000, ...changes });

  test('line breaks in a title add no header and no recipient', async () => {
    const mail = await openMailServer();
    await senderTo(mail)({ ...TICKET, title: 'Door\r\nBcc: other@example.com' });
    expect(mail.messages).toMatchObject([{ to: ['works@example.com'] }]);
    expect(mail.messages[0]!.source).toMatch(/^Subject: \[nord\] Door Bcc: other@example.com\r$/m);
    expect(mail.messages[0]!.source).toContain('Content-Type: text/plain');
  });

  test.for([
    ['refuse', 'ticket_refused'],
    ['hang up', 'outcome_unknown'],
  ] as const)('a server that does %s on the message makes it %s', async ([onMessage, code]) => {
    const mail = Object.assign(await openMailServer(), { onMessage });
    await expect(senderTo(mail)(TICKET)).rejects.toThrow(code);
    expect(mail.messages).toHaveLength(1);
  });

  test('a wrong password is a refusal that does not repeat it, and a server that is down was sent nothing', async () => {
    const mail = await openMailServer();
    const failure = await senderTo(mail, { password: 'mistyped' })(TICKET).catch((error) => error);
    expect(failure).toMatchObject({ code: 'ticket_refused', hint: expect.not.stringContaining('mistyped') });
    await mail.stop();
    await expect(senderTo(mail)(TICKET)).rejects.toThrow('not_sent');
  });
});
