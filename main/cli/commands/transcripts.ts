import { readFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import type { Command } from 'commander';
import type { Analysis } from '../../analyst/analysis.ts';
import type { TranscriptFile } from '../../artifacts/import.ts';
import { Failure } from '../../base/failure.ts';
import { checkedFileSize } from '../../base/files.ts';
import { describeDownload, reportRun } from '../follow.ts';
import { table } from '../format.ts';
import type { Terminal } from '../terminal.ts';

export interface HandoverOptions {
  site?: string;
  shift?: string;
  consentBasis?: string;
  language?: string;
}

export function withHandoverOptions(command: Command): Command {
  return command
    .option('--site <site>')
    .option('--shift <shift>')
    .option('--consent-basis <basis>', 'the agreement or consent under which it was recorded');
}

export function handoverOf({
  consentBasis,
  ...others
}: HandoverOptions): Omit<HandoverOptions, 'consentBasis'> & { consent_basis?: string } {
  return { ...others, consent_basis: consentBasis };
}

export function addTranscriptCommands(program: Command, terminal: Terminal): void {
  withHandoverOptions(program.command('transcribe <file>'))
    .description('transcribe a recording, and store the transcript and a summary')
    .option('--language <code>', 'such as en or de; detected if left out')
    .action((file: string, options: HandoverOptions) =>
      terminal.withEngine(async ({ api }) => {
        const run = await api.transcripts.transcribeFile.mutate({ ...handoverOf(options), path: resolve(file) });
        await reportRun(terminal, api, run);
      }),
    );

  withHandoverOptions(program.command('import <files...>'))
    .description('store transcripts made elsewhere: WebVTT, SRT or text')
    .action(async (paths: string[], options: HandoverOptions) => {
      const files = (await readFiles(paths)).map(({ name, bytes }) => ({ name, base64: bytes.toString('base64') }));
      await terminal.show(
        (api) => api.transcripts.import.mutate({ ...handoverOf(options), files }),
        (imported) =>
          table(
            imported.map(({ id, name }) => [id, name]),
            '',
          ),
      );
    });

  program
    .command('analyze <files...>')
    .description('print what the built-in analyst finds in transcripts, storing nothing')
    .action(async (paths: string[]) =>
      terminal.print(await analyze(terminal, paths), (entries) => entries.map(describeAnalysis).join('\n\n')),
    );
}

async function readFiles(paths: string[]): Promise<TranscriptFile[]> {
  const { MAX_BYTES } = await import('../../artifacts/content.ts');
  const files: TranscriptFile[] = [];
  for (const path of paths) {
    if ((await checkedFileSize(path)) > MAX_BYTES.transcript) {
      throw new Failure(
        'artifact_too_large',
        `${path}: a transcript can have at most 5 MiB. Split it, or transcribe it if it is a recording.`,
      );
    }
    files.push({ name: basename(path), bytes: await readFile(path) });
  }
  return files;
}

type Entry = Pick<Analysis, 'language' | 'summary'> & {
  file: string;
  findings: Pick<Analysis['findings'][number], 'class' | 'topic' | 'title' | 'quote' | 'cues'>[];
};

async function analyze(terminal: Terminal, paths: string[]): Promise<Entry[]> {
  const { readTranscriptFile } = await import('../../artifacts/import.ts');
  const { createAnalyst } = await import('../../analyst/client.ts');
  const { defaultModelsFolder, ModelStore } = await import('../../models/store.ts');
  const transcripts = (await readFiles(paths)).map((file) => readTranscriptFile(file).transcript);
  const models = new ModelStore(defaultModelsFolder());
  await models.download('minilm', {
    onProgress: (progress) => terminal.progress(describeDownload('minilm', progress)),
  });
  const analyst = createAnalyst({ models });
  try {
    const entries: Entry[] = [];
    for (const [index, transcript] of transcripts.entries()) {
      const { language, summary, findings } = await analyst.analyze(transcript);
      const shown = findings.map(({ maskedQuote, resolves, signature, ...finding }) => finding);
      entries.push({ file: paths[index] ?? '', language, summary, findings: shown });
    }
    return entries;
  } finally {
    await analyst.close();
  }
}

function describeAnalysis({ file, findings }: Entry): string {
  const rows = findings.map((finding) => [finding.class, finding.topic, `cue ${finding.cues[0]}`, finding.title]);
  return `${file}\n${table(rows, 'No findings.')}`;
}
