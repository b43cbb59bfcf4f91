import { randomBytes } from 'node:crypto';
import type { HttpBindings } from '@hono/node-server';
import type { MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { type Clock, MINUTE } from '../base/clock.ts';
import { sha256 } from '../base/hash.ts';
import type { Context } from './procedures.ts';

export interface HttpEnvironment {
  Bindings: HttpBindings;
  Variables: { via: Context['via'] };
}

const CODE_LIFETIME = 15 * MINUTE;

function newSecret(): string {
  return randomBytes(32).toString('base64url');
}

/** Turns away a page on another origin, and a name that has been rebound to this machine. */
export const sameOrigin: MiddlewareHandler<HttpEnvironment> = async (context, next) => {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => `${name}:${context.env.incoming.socket.localPort}`);
  const { host = '', origin = `http://${host}`, 'sec-fetch-site': site = 'none' } = context.req.header();
  const isOurs = site === 'same-origin' || site === 'none' || context.req.path === '/';
  if (hosts.includes(host) && origin === `http://${host}` && isOurs) return next();
  return context.json(
    { error: { code: 'forbidden', hint: 'Only the app itself, on this machine, may call this address.' } },
    403,
  );
};

/**
 * Who may use the app. The command line reads `token` from the data folder, so the operating system's user is the trust
 * boundary. A browser trades a one-time code for a cookie. Secrets are compared by their hashes, so timing tells nothing.
 */
export class Access {
  readonly token = newSecret();
  readonly #cookie = newSecret();
  readonly #codes = new Map<string, number>();
  readonly #clock: Clock;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  newCode(): string {
    const code = newSecret();
    this.#codes.set(sha256(code), this.#clock().getTime() + CODE_LIFETIME);
    return code;
  }

  readonly guard: MiddlewareHandler<HttpEnvironment> = async (context, next) => {
    // Cookies ignore ports, and two data folders can be open at once.
    const cookieName = `shiftscribe-${context.env.incoming.socket.localPort}`;
    const code = sha256(context.req.query('code') ?? '');
    if (this.#clock().getTime() < (this.#codes.get(code) ?? 0)) {
      this.#codes.delete(code);
      setCookie(context, cookieName, this.#cookie, { httpOnly: true, sameSite: 'Lax' });
      return context.redirect('/');
    }
    if (sha256(context.req.header('authorization') ?? '') === sha256(`Bearer ${this.token}`))
      context.set('via', 'command');
    else if (sha256(getCookie(context, cookieName) ?? '') === sha256(this.#cookie)) context.set('via', 'window');
    else
      return context.json(
        { error: { code: 'unauthorized', hint: 'Run `shiftscribe serve`, and open the address that it prints.' } },
        401,
      );
    return next();
  };
}
