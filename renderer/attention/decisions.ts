import { create } from 'zustand';
import { api, refresh } from '../shared/api.ts';
import { notifyFailure } from '../shared/failures.ts';

export const UNDO_MILLISECONDS = 5000;

export type Verb = keyof typeof CALLS | 'accept' | 'dismiss';

export interface Decision {
  verb: Verb;
  row: { key: string; title: string; entry: { id: string }; item?: { id: string } };
  text?: string;
  /** An approval's arguments, if they were edited. */
  edited?: Record<string, unknown>;
}

/** What one key or button decided. It is undone, or sent, as a whole. */
type Batch = Decision[];

type Call = (id: string, given: Pick<Decision, 'text' | 'edited'>) => Promise<unknown>;

const approve: Call = (id, { edited }) => api.attention.approve.mutate({ id, arguments: edited });
const deny: Call = (id) => api.attention.deny.mutate({ id });
const clear: Call = (id) => api.attention.clear.mutate({ id });

const CALLS = {
  approve,
  sendAgain: approve,
  deny,
  decline: deny,
  withdraw: deny,
  clear,
  arrived: clear,
  answer: (id, { text }) => api.attention.answer.mutate({ id, text }),
  raiseAgain: (id) => api.attention.raiseAgain.mutate({ id }),
  retry: (id) => api.runs.retry.mutate({ id }),
} satisfies Record<string, Call>;

/** Decisions that the engine has not confirmed yet. If one is lost, its row is simply still there. */
export const useHeld = create<{ held: Batch[]; sending: Batch[] }>(() => ({ held: [], sending: [] }));

function forget(batch: Batch): void {
  useHeld.setState(({ held, sending }) => ({
    held: held.filter((other) => other !== batch),
    sending: sending.filter((other) => other !== batch),
  }));
}

function isHeld(batch: Batch): boolean {
  return useHeld.getState().held.includes(batch);
}

/** Takes the rows away at once, and tells the engine when the time for undoing is over. */
export async function decide(batch: Batch): Promise<void> {
  // These two lose nothing and send nothing.
  if (batch.every(({ verb }) => verb === 'retry' || verb === 'raiseAgain')) return send(batch);
  useHeld.setState(({ held }) => ({ held: [...held, batch] }));
  try {
    await api.attention.mayDecide.mutate();
    setTimeout(() => isHeld(batch) && send(batch), UNDO_MILLISECONDS);
  } catch (error) {
    forget(batch);
    notifyFailure(error);
  }
}

/** Takes back the latest decision that is still held, and returns its first row's key. */
export function undo(): string | undefined {
  const latest = useHeld.getState().held.at(-1);
  if (latest) forget(latest);
  return latest?.[0]?.row.key;
}

/** Ends the time for undoing, before the screen goes away or another person signs in. */
export function sendHeld(): void {
  for (const batch of useHeld.getState().held) void send(batch);
}

async function send(batch: Batch): Promise<void> {
  useHeld.setState(({ held, sending }) => ({
    held: held.filter((other) => other !== batch),
    sending: [...sending, batch],
  }));
  const outcomes = await Promise.allSettled(callsFor(batch));
  const refused = outcomes.find((outcome) => outcome.status === 'rejected');
  if (refused) notifyFailure(refused.reason);
  await refresh();
  forget(batch);
}

/** The rows of one question go in one call. */
function callsFor(batch: Batch): Promise<unknown>[] {
  return [...Map.groupBy(batch, ({ row }) => row.entry.id)].map(([id, group]) => {
    const { verb, ...given } = group[0]!;
    if (verb !== 'accept' && verb !== 'dismiss') return CALLS[verb](id, given);
    return api.attention.answer.mutate({ id, [verb]: group.map(({ row }) => row.item?.id) });
  });
}
