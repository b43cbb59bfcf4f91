import type { Api } from '../api/attach.ts';
import { Failure } from '../base/failure.ts';
import { shippedFile } from '../base/package.ts';
import { TRANSCRIPTION_FLOW } from '../flows/slugs.ts';
import { describeAttention } from './commands/attention.ts';
import { downloadModels, followRun } from './follow.ts';
import { openApp } from './open-app.ts';
import type { Terminal } from './terminal.ts';

const LABELS = { site: 'nord', shift: 'late', consent_basis: 'demo-synthetic-voices' };

/** Never touches the site's own data: without `--data`, it uses a folder beside that one. */
export async function demo(terminal: Terminal, opensWindow: boolean): Promise<void> {
  if (!terminal.hasChosenDataFolder) terminal.useDataFolder(`${terminal.dataFolder}-demo`);
  await terminal.withEngine(async ({ api }) => {
    await fill(terminal, api);
    if (!opensWindow) terminal.print(await api.attention.list.query(), describeAttention);
  });
  terminal.tell(`The demo's data is in ${terminal.dataFolder}. Delete that folder to start afresh.`);
  if (opensWindow) await openApp(terminal);
}

async function fill(terminal: Terminal, api: Api): Promise<void> {
  const finish = async ({ run_id }: { run_id: string }): Promise<void> => {
    const { error } = await followRun(terminal, api, run_id);
    if (error) throw new Failure(error.code, error.hint);
  };
  if (!(await api.transcripts.list.query({ limit: 1 })).items.length) {
    await downloadModels(terminal, api, await api.models.neededBy.query({ flow: TRANSCRIPTION_FLOW }));
    await api.settings.change.mutate({ store_audio: true, last_labels: LABELS });
    terminal.tell('Transcribing the sample shift.');
    await finish(
      await api.transcripts.transcribeFile.mutate({ ...LABELS, path: shippedFile('main/cli/sample/shift.ogg') }),
    );
  }
  await api.flows.enable.mutate({ slug: 'transcript-evaluation', scope: 'account', grantAccountScope: true });
  await finish(await api.runs.start.mutate({ flow: 'transcript-evaluation' }));
}
