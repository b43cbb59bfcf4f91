import { APIConnectionError, APIError, OpenAI } from 'openai';
import { z } from 'zod';
import { Failure } from '../../base/failure.ts';
import type { LanguageModel } from '../analysis.ts';

type Address = Pick<LanguageModel, 'url' | 'apiKey'>;

/** One question, whose answer must fit `schema`. Whatever goes wrong is a Failure, unless `signal` stopped it. */
export async function askForJson<Answer>(
  settings: LanguageModel,
  question: { system: string; user: string; schema: z.ZodType<Answer> },
  signal?: AbortSignal,
): Promise<Answer> {
  // The client's own timeout ends with the headers; this one also covers a body that never ends.
  const timeout = AbortSignal.timeout(settings.timeoutSeconds * 1000);
  try {
    const { choices } = await clientFor(settings).chat.completions.create(
      {
        model: settings.model,
        messages: [
          { role: 'system', content: question.system },
          { role: 'user', content: question.user },
        ],
        response_format: {
          type: 'json_schema',
          json_schema: { name: 'answer', strict: true, schema: z.toJSONSchema(question.schema) },
        },
      },
      { signal: AbortSignal.any([timeout, ...(signal ? [signal] : [])]) },
    );
    if (choices[0]!.finish_reason !== 'length') return question.schema.parse(JSON.parse(choices[0]!.message.content!));
  } catch (error) {
    signal?.throwIfAborted();
    throw refusal(
      timeout.aborted ? `did not answer within ${settings.timeoutSeconds} s. Allow it more time` : reasonOf(error),
    );
  }
  throw refusal('ran out of room for its answer. Check that the context size in Settings is what the server has');
}

export async function listModels(url: string, signal: AbortSignal): Promise<string[]> {
  const { data } = await clientFor({ url }).models.list({ signal, maxRetries: 0 });
  return data.map(({ id }) => id);
}

/** `what` completes "The language model ...". It never quotes the server, whose words may repeat the transcript. */
export function refusal(what: string): Failure {
  return new Failure('language_model_failed', `The language model ${what}.`);
}

function reasonOf(error: unknown): string {
  if (error instanceof APIConnectionError)
    return 'could not be reached. Check its address, and that its server is running';
  if (!(error instanceof APIError))
    return 'gave an answer in the wrong form, or about cues that it was not given. Choose a model that can follow a JSON schema';
  if (error.status === 401 || error.status === 403) return `refused the API key (HTTP ${error.status}). Check the key`;
  if (error.status === 404) return 'was not found (HTTP 404). Check its name and its address';
  return `failed with HTTP ${error.status}. Check its name, its context size and the server's log`;
}

function clientFor({ url, apiKey }: Address): OpenAI {
  const address = new URL(url);
  return new OpenAI({
    baseURL: new URL(address.pathname === '/' ? '/v1' : address.pathname, address).href,
    // Each of these would otherwise be taken from the environment, and sent to a server that it was not meant for.
    apiKey: apiKey || 'none',
    adminAPIKey: null,
    organization: null,
    project: null,
    logLevel: 'off',
    maxRetries: 1,
    // Text goes only to the address that the user saw.
    fetchOptions: { redirect: 'error' },
  });
}
