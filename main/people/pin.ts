import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';
import { z } from 'zod';

export const pinSchema = z.string().regex(/^\d{4,12}$/, 'must be 4 to 12 digits');

const derive = promisify<string, string, number, Buffer>(scrypt);
const KEY_BYTES = 32;

/** `salt:key`, both in hex. */
export async function hashPin(pin: string): Promise<string> {
  const salt = randomBytes(16).toString('hex');
  return `${salt}:${(await derive(pin, salt, KEY_BYTES)).toString('hex')}`;
}

export async function matchesPin(pin: string, hash: string): Promise<boolean> {
  const [salt = '', key = ''] = hash.split(':');
  return timingSafeEqual(await derive(pin, salt, KEY_BYTES), Buffer.from(key, 'hex'));
}
