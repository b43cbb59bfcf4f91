import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { AuditTrail } from '../audit/trail.ts';
import { type Clock, MINUTE, type Timestamp, timestamp } from '../base/clock.ts';
import { Failure } from '../base/failure.ts';
import type { Database } from '../db/database.ts';
import { hashPin, matchesPin, pinSchema } from './pin.ts';

export const personSchema = z.object({
  name: z.string().trim().normalize().min(1, 'is blank').max(60),
  role: z.enum(['reviewer', 'administrator']),
  pin: pinSchema,
});

type Details = z.output<typeof personSchema>;
export type Role = Details['role'];

export interface Person {
  id: string;
  name: string;
  role: Role;
}

interface Credentials {
  pin_hash: string;
  wrong_guesses: number;
  next_guess_at: Timestamp | null;
}

const FREE_GUESSES = 3;

/** Doubles from 15 seconds to 15 minutes: about seven weeks for half of all four-digit PINs. */
function waitAfter(wrongGuesses: number): number {
  return wrongGuesses < FREE_GUESSES ? 0 : Math.min(15_000 * 2 ** (wrongGuesses - FREE_GUESSES), 15 * MINUTE);
}

/** Who may decide and administer at this workstation. Wherever there are people, one of them is an administrator. */
export class People {
  readonly #db: Database;
  readonly #audit: AuditTrail;
  readonly #clock: Clock;

  constructor(db: Database, audit: AuditTrail, clock: Clock) {
    this.#db = db;
    this.#audit = audit;
    this.#clock = clock;
  }

  list(): Person[] {
    return this.#db.all('SELECT id, name, role FROM people ORDER BY name COLLATE NOCASE');
  }

  /** In any letter case. */
  find(name: string): Person | undefined {
    const key = name.trim().normalize().toLowerCase();
    return this.list().find((person) => person.name.toLowerCase() === key);
  }

  get(name: string): Person {
    const person = this.find(name);
    if (!person) throw new Failure('person_not_found', 'Nobody has that name. List the people for their names.');
    return person;
  }

  async add({ name, role, pin }: Details, by: string): Promise<Person> {
    const pin_hash = await hashPin(pin);
    if (this.find(name))
      throw new Failure('person_exists', 'Someone has that name already. Add a surname or an initial.');
    const person = { id: randomUUID(), name, role };
    this.#save(by, 'person.added', person, () => this.#db.insert('people', { ...person, pin_hash, wrong_guesses: 0 }));
    return person;
  }

  /** A new PIN also ends the wait after wrong guesses. */
  async change({ name, role, pin }: Pick<Details, 'name'> & Partial<Details>, by: string): Promise<Person> {
    const credentials = pin && { pin_hash: await hashPin(pin), wrong_guesses: 0, next_guess_at: null };
    const before = this.get(name);
    const person = { ...before, role: role ?? before.role };
    const event = pin ? 'person.pin_changed' : 'person.role_changed';
    this.#save(by, event, person, () => this.#db.update('people', person.id, { role: person.role, ...credentials }));
    return person;
  }

  remove(name: string, by: string): void {
    const person = this.get(name);
    this.#save(by, 'person.removed', person, () => this.#db.run('DELETE FROM people WHERE id = ?', person.id));
  }

  /** The one way to be without an administrator: everything is open again. */
  removeEveryone(by: string): void {
    this.#db.transaction(() => {
      for (const { name, role } of this.list()) this.#audit.record(by, 'person.removed', name, { role });
      this.#db.run('DELETE FROM people');
    });
  }

  /** The person, if this is their PIN. */
  async verify(name: string, pin: string): Promise<Person> {
    const person = this.get(name);
    const stored = this.#db.get<Credentials>('SELECT * FROM people WHERE id = ?', person.id)!;
    const now = this.#clock();
    const wait = stored.next_guess_at ? Date.parse(stored.next_guess_at) - now.getTime() : 0;
    // A longer wait than was given means that the clock has been set back.
    if (wait > 0 && wait <= waitAfter(stored.wrong_guesses))
      throw new Failure('pin_locked', `Too many wrong PINs. Try again in ${Math.ceil(wait / 1000)} seconds.`);

    // It counts as wrong until it proves right, so that guesses made at the same time are slowed too.
    const wrong_guesses = stored.wrong_guesses + 1;
    this.#db.update('people', person.id, { wrong_guesses, next_guess_at: timestamp(now, waitAfter(wrong_guesses)) });
    if (!(await matchesPin(pin, stored.pin_hash))) {
      this.#audit.record(person.name, 'person.pin_wrong', person.name, { wrong_guesses });
      throw new Failure('pin_wrong', 'That is not the PIN. Try again, or ask an administrator for a new one.');
    }
    this.#db.update('people', person.id, { wrong_guesses: 0, next_guess_at: null });
    return person;
  }

  #save(by: string, event: string, { name, role }: Person, write: () => void): void {
    this.#db.transaction(() => {
      write();
      if (!this.list().some((person) => person.role === 'administrator'))
        throw new Failure('administrator_needed', 'That would leave no administrator. Make someone one first.');
      this.#audit.record(by, event, name, { role });
    });
  }
}
