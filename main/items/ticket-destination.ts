import { z } from 'zod';

const secret = z.string().trim().min(1).max(4000);
const address = z.email({ pattern: z.regexes.html5Email, error: 'must be an e-mail address' });

/** Where the bundled ticket server sends to. */
export const destinationSchema = z.discriminatedUnion('by', [
  z.strictObject({
    by: z.literal('webhook'),
    url: z.url({ protocol: /^https?$/, error: 'must be an address that starts with https:// or http://' }),
    token: secret.regex(/^[ -~]+$/, 'must be plain ASCII, on one line').optional(),
  }),
  z.strictObject({
    by: z.literal('email'),
    host: z.union([z.hostname(), z.ipv6()], 'must be a host name such as mail.example.com'),
    port: z.int().min(1).max(65_535).default(587),
    user: secret.optional(),
    password: z.string().min(1).optional(),
    from: address,
    to: z.array(address).min(1).max(20),
  }),
]);

export type Destination = z.output<typeof destinationSchema>;

/** What may be shown of a destination. A webhook's path is often its secret. */
export type ShownDestination = { by: 'webhook'; host: string } | { by: 'email'; host: string; to: string[] };

export function environmentFor(destination: Destination): Record<string, string> {
  const variables =
    destination.by === 'webhook'
      ? { TICKETS_WEBHOOK_URL: destination.url, TICKETS_WEBHOOK_TOKEN: destination.token }
      : {
          TICKETS_SMTP_HOST: destination.host,
          TICKETS_SMTP_PORT: String(destination.port),
          TICKETS_SMTP_USER: destination.user,
          TICKETS_SMTP_PASSWORD: destination.password,
          TICKETS_FROM: destination.from,
          TICKETS_TO: destination.to.join(),
        };
  return Object.fromEntries(Object.entries(variables).flatMap(([name, value]) => (value ? [[name, value]] : [])));
}

export function shownDestination(environment: Record<string, string>): ShownDestination | null {
  const { TICKETS_WEBHOOK_URL: url, TICKETS_SMTP_HOST: host, TICKETS_TO: to } = environment;
  if (url) return { by: 'webhook', host: URL.parse(url)?.host ?? '' };
  return host && to ? { by: 'email', host, to: to.split(',') } : null;
}
