import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';
import { Failure } from '../base/failure.ts';
import { errorResult } from '../base/mcp-result.ts';
import { VERSION } from '../base/package.ts';
import type { Send } from './ticket.ts';

const TIMEOUT = 20_000;

/** Serves `create_task` over stdio. Where tickets go is set by the environment alone, never by a caller. */
export async function serveTickets(environment: NodeJS.ProcessEnv): Promise<void> {
  const send = await senderFor(environment);
  const server = new McpServer({ name: 'shiftscribe-tickets', version: VERSION });
  const inputSchema = z.strictObject({
    site: z.string().max(128),
    title: z.string().min(1).max(300),
    body: z.string().max(20_000),
  });
  server.registerTool('create_task', { description: 'Files a ticket, by webhook or e-mail.', inputSchema }, (ticket) =>
    send(ticket).then((text) => ({ content: [{ type: 'text' as const, text }] }), errorResult),
  );
  await server.connect(new StdioServerTransport());
}

async function senderFor(environment: NodeJS.ProcessEnv): Promise<Send> {
  const { TICKETS_WEBHOOK_URL: url, TICKETS_SMTP_HOST: host, TICKETS_FROM: from, TICKETS_TO: to } = environment;
  if (url) {
    const { webhookSender } = await import('./webhook.ts');
    return webhookSender({ url, token: environment.TICKETS_WEBHOOK_TOKEN, timeout: TIMEOUT });
  }
  if (host && from && to) {
    const { emailSender } = await import('./email.ts');
    const { TICKETS_SMTP_PORT: port = 587, TICKETS_SMTP_USER: user, TICKETS_SMTP_PASSWORD: password } = environment;
    return emailSender({ host, port: Number(port), user, password, from, to, timeout: TIMEOUT });
  }
  return () =>
    Promise.reject(new Failure('tickets_not_set_up', 'Tickets have nowhere to go. Run: shiftscribe tickets setup'));
}
