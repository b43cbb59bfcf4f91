import { setTimeout } from 'node:timers/promises';
import type { Command } from 'commander';
import type { Api } from '../../api/attach.ts';
import type { Outputs } from '../../api/router.ts';
import { Failure } from '../../base/failure.ts';
import { TRANSCRIPTION_FLOW } from '../../flows/slugs.ts';
import { formatTime } from '../../transcript/write.ts';
import { downloadModels, reportRun } from '../follow.ts';
import { localTime, table, wholeNumber } from '../format.ts';
import type { Terminal } from '../terminal.ts';
import { type HandoverOptions, handoverOf, withHandoverOptions } from './transcripts.ts';

type Take = NonNullable<Outputs['recordings']['current']>;

export function addRecordingCommands(program: Command, terminal: Terminal): void {
  withHandoverOptions(program.command('record'))
    .description('record a handover until Enter or Ctrl-C, transcribing as it goes')
    .option('--language <code>', 'such as en or de; detected if left out')
    .option('--device <name>', 'one of `recordings devices`')
    .option('--seconds <count>', 'stop after this long', wholeNumber)
    .action(({ seconds, device, ...handover }: HandoverOptions & { seconds?: number; device?: string }) =>
      terminal.withEngine(async ({ api }) => {
        await downloadModels(terminal, api, await api.models.neededBy.query({ flow: TRANSCRIPTION_FLOW }));
        await api.recordings.start.mutate({ ...handoverOf(handover), device, max_seconds: seconds });
        await reportRun(terminal, api, await untilStopped(terminal, api));
      }),
    );

  const recordings = program
    .command('recordings')
    .description('microphones, and audio that is still waiting for a transcript');

  recordings.command('devices').action(() =>
    terminal.show(
      (api) => api.recordings.devices.query(),
      (devices) => devices.join('\n') || 'No microphone was found.',
    ),
  );

  recordings.command('list').action(() =>
    terminal.show(
      (api) => api.recordings.kept.query(),
      (kept) =>
        table(
          kept.map((one) => [one.audio_ref, localTime(one.added_at), `${one.site}/${one.shift}`, one.state, one.name]),
          'No audio is waiting.',
        ),
    ),
  );

  recordings
    .command('transcribe <ref>')
    .action((audio_ref: string) =>
      terminal.withEngine(async ({ api }) =>
        reportRun(terminal, api, await api.recordings.transcribe.mutate({ audio_ref })),
      ),
    );

  recordings.command('discard <ref>').action((audio_ref: string) =>
    terminal.show(
      (api) => api.recordings.discard.mutate({ audio_ref }),
      () => 'Discarded.',
    ),
  );
}

async function untilStopped(terminal: Terminal, api: Api): Promise<{ run_id: string }> {
  let wantsStop = false;
  const stop = (): void => void (wantsStop = true);
  process.on('SIGINT', stop).on('SIGTERM', stop);
  if (process.stdin.isTTY) process.stdin.once('data', stop);
  terminal.tell('Recording. Press Enter or Ctrl-C to stop.');
  try {
    for (let told = -1; ; await setTimeout(100)) {
      const take = await api.recordings.current.query();
      if (take?.run_id) return { run_id: take.run_id };
      if (!take?.active) {
        const cause = take?.error?.hint ?? `The recording was interrupted (${take?.stop_reason}).`;
        throw new Failure(
          'recording_interrupted',
          `${cause} What was recorded is kept: shiftscribe recordings transcribe ${take?.audio_ref}`,
        );
      }
      for (const { start, text } of take.cues.filter((cue) => cue.start > told)) {
        terminal.tell(text);
        told = start;
      }
      terminal.progress(meter(take));
      if (wantsStop) await api.recordings.stop.mutate();
    }
  } finally {
    process.off('SIGINT', stop).off('SIGTERM', stop);
    if (process.stdin.isTTY) process.stdin.pause();
  }
}

function meter({ seconds, level_db = -100, hears_nothing }: Take): string {
  const level = hears_nothing
    ? 'The microphone hears nothing.'
    : '▮'.repeat(Math.max(0, Math.round((level_db + 60) / 3)));
  return `● REC ${formatTime(seconds).slice(0, 8)} ${level}`;
}
