import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import type { Kind } from '../../artifacts/artifact.ts';
import { errorCode } from '../../base/failure.ts';
import { localTime, pair, table, wholeNumber } from '../format.ts';
import type { Terminal } from '../terminal.ts';

interface SearchOptions {
  kind?: Kind[];
  label?: Record<string, string>;
  since?: string;
  until?: string;
  limit?: number;
  cursor?: string;
}

export function addArtifactCommands(program: Command, terminal: Terminal): void {
  const artifacts = program.command('artifacts').description('find and read transcripts, summaries, reports and audio');

  artifacts
    .command('search [query...]')
    .description('search all artifacts, newest first')
    .option('--kind <kind>', 'transcript, document or audio; can be repeated', (kind, kinds?: string[]) => [
      ...(kinds ?? []),
      kind,
    ])
    .option('--label <key=value>', 'can be repeated', pair)
    .option('--since <time>')
    .option('--until <time>')
    .option('--limit <count>', 'at most 200 (default: 50)', wholeNumber)
    .option('--cursor <cursor>', 'the next page')
    .action((words: string[], { kind, label, ...bounds }: SearchOptions) =>
      terminal.show(
        (api) => api.artifacts.search.query({ q: words.join(' '), kinds: kind, labels: label, ...bounds }),
        ({ items, next_cursor }) => {
          const rows = items.map(({ id, created_at, kind: itsKind, name }) => [
            id,
            localTime(created_at),
            itsKind,
            name,
          ]);
          return table(rows, 'Nothing was found.') + (next_cursor ? `\nThere is more: --cursor ${next_cursor}` : '');
        },
      ),
    );

  artifacts
    .command('cat <id>')
    .description("print an artifact's content")
    .action((id: string) =>
      terminal.withEngine(async (engine) => {
        const { body } = await engine.fetch(`/api/artifacts/${encodeURIComponent(id)}/content`);
        await pipeline(body ?? [], process.stdout, { end: false }).catch((error: unknown) => {
          if (errorCode(error) !== 'EPIPE') throw error;
        });
      }),
    );
}
