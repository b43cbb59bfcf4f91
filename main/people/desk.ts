import { type Clock, MINUTE } from '../base/clock.ts';
import { Failure } from '../base/failure.ts';
import type { People, Person, Role } from './people.ts';

/** People walk away from a shared workstation without signing out. */
const SIGNED_IN_FOR = 5 * MINUTE;

/** Who is at the workstation: one person at a time, and nobody after a restart. */
export class Desk {
  readonly #people: People;
  readonly #clock: Clock;
  #seat: { id: string; lastActive: number } | undefined;

  constructor(people: People, clock: Clock) {
    this.#people = people;
    this.#clock = clock;
  }

  get person(): Person | undefined {
    return this.millisecondsLeft > 0 ? this.#people.list().find(({ id }) => id === this.#seat?.id) : undefined;
  }

  get millisecondsLeft(): number {
    // A clock that is set back must not keep anyone signed in.
    return this.#seat ? Math.max(0, SIGNED_IN_FOR - Math.abs(this.#clock().getTime() - this.#seat.lastActive)) : 0;
  }

  async signIn(name: string, pin: string): Promise<void> {
    const { id } = await this.#people.verify(name, pin);
    this.#seat = { id, lastActive: this.#clock().getTime() };
  }

  signOut(): void {
    this.#seat = undefined;
  }

  /** Starts the signed-in person's time afresh. */
  noteActivity(): void {
    if (this.#seat && this.person) this.#seat.lastActive = this.#clock().getTime();
  }

  /** Until people are set up, everything is open. */
  allows(role: Role): boolean {
    const { person } = this;
    return person ? person.role === 'administrator' || role === 'reviewer' : this.#people.list().length === 0;
  }

  require(role: Role): void {
    if (this.allows(role)) return;
    throw role === 'reviewer'
      ? new Failure('reviewer_required', 'This is recorded under your name. Sign in with your PIN.')
      : new Failure('administrator_required', "This needs an administrator's PIN.");
  }
}
