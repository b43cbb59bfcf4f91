import { isAbsolute } from 'node:path';
import { unescape } from 'node:querystring';
import type { Address } from './servers.ts';

const SECRET_NAME = /(token|key|secret|pass(word|wd|phrase)?|pwd|auth(orization)?|credentials?)(?![a-z])/i;

/** Hiding a shorter value would garble more than it protects. */
const SHORTEST = 4;

/** In a result these hold bytes, or are sent back to the server as they came. */
const OPAQUE_FIELDS = ['type', 'mimeType', 'data', 'blob', 'uri', 'audio_ref'];

/** What in a server's address must not be shown, stored or logged again, wherever it turns up. */
export class Secrets {
  readonly #values: string[];

  constructor(address?: Address) {
    const found = address ? secretsIn(address).filter((value) => value.length >= SHORTEST) : [];
    const spellings = found.flatMap((value) => [
      value,
      unescape(value),
      encodeURIComponent(value.toWellFormed()),
      inJson(value),
    ]);
    this.#values = [...new Set(spellings)].sort((a, b) => b.length - a.length);
  }

  hide(text: string): string {
    return this.#values.reduce((clean, secret) => clean.replaceAll(secret, '***'), text);
  }

  /** In every text of a server's answer. */
  hideIn<T>(value: T, isStructured = false): T {
    if (typeof value === 'string') return this.hide(value) as T;
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item: unknown) => this.hideIn(item, isStructured)) as T;
    const fields = Object.entries(value).map(([name, field]) => {
      const isOpaque = isStructured ? name === 'audio_ref' : OPAQUE_FIELDS.includes(name);
      return [name, isOpaque ? field : this.hideIn(field, isStructured || name === 'structuredContent')];
    });
    return Object.fromEntries(fields) as T;
  }
}

function secretsIn(address: Address): string[] {
  if ('url' in address) return [address.token ?? '', ...inUrl(address.url)];
  const inArguments = address.args.flatMap((argument, index) => {
    const previous = address.args[index - 1] ?? '';
    const [, name = /^-[\w-]+$/.test(previous) ? previous : '', value = argument] =
      /^([\w-]+)(?:=|: ?(?!\/\/))(.*)/s.exec(argument) ?? [];
    return SECRET_NAME.test(name) && !value.startsWith('-') ? named(name, value) : inUrl(value);
  });
  return [...inArguments, ...Object.entries(address.env).flatMap(([name, value]) => named(name, value))];
}

/** `SITE=nord` is no secret, and hiding it would change transcripts. A value counts by its name, or by looking like a key. */
function named(name: string, value: string): string[] {
  const bare = value.replace(/^(Bearer|Basic) /i, '');
  const looksLikeKey = /^(\S{16,}|(?=.*\d)\S{8,})$/.test(bare) && !isAbsolute(bare);
  const isNamed = SECRET_NAME.test(name) && !/^(true|false|none)$/i.test(value);
  return isNamed || looksLikeKey ? [value, bare, ...inUrl(value)] : [];
}

/** Hosted servers put a key in the query, before the host, or in the path. */
function inUrl(text: string): string[] {
  const url = URL.parse(text);
  if (!url?.host) return [];
  const query = url.search.slice(1).split('&');
  return [
    url.password || url.username,
    ...query.flatMap((pair) => named(pair.replace(/=.*/, ''), pair.replace(/^.*?=/, ''))),
    ...url.pathname.split('/').filter((part) => part.length >= 20 || /^(?=.*\d).{12,}/.test(part)),
  ];
}

function inJson(value: string): string {
  return JSON.stringify(value).slice(1, -1);
}
