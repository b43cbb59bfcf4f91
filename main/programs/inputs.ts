import { Failure } from '../base/failure.ts';
import { MAX_LABEL_LENGTH } from '../base/labels.ts';
import { Parked } from '../flows/journal.ts';
import { CANCELLED } from '../flows/runner.ts';
import type { Context } from './context.ts';

const QUESTIONS = {
  consent_basis: {
    question: 'On what basis may this handover be recorded and transcribed?',
    context:
      'Name the agreement or consent, for example works-agreement-2026-03. Nothing is fetched or stored until then.',
  },
  site: { question: 'Which site is this handover from?' },
  shift: { question: 'Which shift is this handover from?' },
  audio_ref: {
    question: 'Which recording should be transcribed?',
    context: 'Give its ref on the audio server, such as nord/late.',
  },
};

type Field = keyof typeof QUESTIONS;

/** An input from the payload. If it is missing or blank, a person is asked, and the run parks for as long as that takes. */
export function input(context: Context, field: Field): string {
  const { journal, gateway, caller, requests } = context;
  const known = knownInput(context, field);
  if (known !== null) return known;
  const options = { input: { field, maxLength: MAX_LABEL_LENGTH } };
  const questionId = journal.step(
    `ask for ${field}`,
    () => gateway.call(caller, 'ask_user', QUESTIONS[field], options).id,
  );
  if (requests.get(questionId).status === 'pending') throw new Parked();
  throw new Failure(CANCELLED, `No ${field} was given, so nothing was fetched or stored.`);
}

/** What the payload or a person has given so far. */
export function knownInput({ run, journal, requests }: Context, field: Field): string | null {
  const given = run.trigger_event.payload[field];
  if (typeof given === 'string' && given.trim()) return given;
  return requests.find(journal.result<string>(`ask for ${field}`) ?? '')?.answer ?? null;
}
