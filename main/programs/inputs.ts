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

/** An input from the payload. If it is missing or blank, a person is asked, and the run parks for as long as that takes. */
export function input({ run, journal, gateway, caller, requests }: Context, field: keyof typeof QUESTIONS): string {
  const given = run.trigger_event.payload[field];
  if (typeof given === 'string' && given.trim()) return given;
  const options = { input: { field, maxLength: MAX_LABEL_LENGTH } };
  const questionId = journal.step(
    `ask for ${field}`,
    () => gateway.call(caller, 'ask_user', QUESTIONS[field], options).id,
  );
  const { status, answer } = requests.get(questionId);
  if (status === 'pending') throw new Parked();
  if (status !== 'answered' || answer === null)
    throw new Failure(CANCELLED, `No ${field} was given, so nothing was fetched or stored.`);
  return answer;
}
