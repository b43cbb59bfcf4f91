import { createTransport } from 'nodemailer';
import { heading, mayHaveArrived, notSent, refused, type Send } from './ticket.ts';

export interface Mailbox {
  host: string;
  port: number;
  user?: string;
  password?: string;
  from: string;
  to: string;
  timeout: number;
}

interface SmtpError {
  code?: string;
  responseCode?: number;
}

const THIS_MACHINE = ['localhost', '127.0.0.1', '::1'];

/** Messages give only codes, since a mail server's own words can repeat the login. */
export function emailSender({ host, port, user, password, from, to, timeout }: Mailbox): Send {
  const transport = createTransport({
    host,
    port,
    secure: port === 465,
    requireTLS: !!password && !THIS_MACHINE.includes(host),
    auth: user ? { user, pass: password } : undefined,
    connectionTimeout: timeout,
    greetingTimeout: timeout,
    socketTimeout: timeout,
  });
  return async (ticket) => {
    // nodemailer reports a connection that was never made and one that broke mid-message alike. This tells them apart.
    await transport.verify().catch(({ code, responseCode = 0 }: SmtpError) => {
      throw responseCode >= 500
        ? refused(`The mail server refused the connection or the login (${code} ${responseCode}).`)
        : notSent(`The mail server could not be reached (${code}).`);
    });
    const { accepted, rejected } = await transport
      .sendMail({ from, to, subject: heading(ticket), text: ticket.body })
      .catch(({ code, responseCode }: SmtpError) => {
        throw responseCode
          ? refused(`The mail server refused the message (${code} ${responseCode}).`)
          : mayHaveArrived(`The mail server did not answer (${code}).`);
      });
    return `Sent by e-mail.${rejected.length ? ` The mail server refused ${rejected.length} of ${rejected.length + accepted.length} recipients.` : ''}`;
  };
}
