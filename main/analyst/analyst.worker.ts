import { describeFailure, Failure, type FailureData, messageOf } from '../base/failure.ts';
import type { Transcript } from '../transcript/cue.ts';
import type { Proposal } from './analysis.ts';
import { analyze, mask, sign } from './built-in/analyze.ts';
import { Network } from './built-in/network.ts';

export type Request = { transcript: Transcript; proposals?: Proposal[] } | { mask: string } | { sign: string };
export type Reply = { result: unknown } | { error: FailureData };

const folder = process.argv[2]!;
const loading = Network.load(folder).catch((error) => {
  const hint = `The findings model does not load (${messageOf(error)}). Delete ${folder} and download it again.`;
  throw new Failure('model_damaged', hint);
});
// The first request reports a model that does not load.
loading.catch(() => {});

async function answer(request: Request): Promise<Reply> {
  try {
    const network = await loading;
    if ('mask' in request) return { result: await mask(network, request.mask) };
    if ('sign' in request) return { result: await sign(network, request.sign) };
    return { result: await analyze(network, request.transcript, request.proposals) };
  } catch (error) {
    return { error: describeFailure(error) };
  }
}

process.on('message', async (request: Request) => process.send!(await answer(request)));
process.on('disconnect', () => process.exit());
