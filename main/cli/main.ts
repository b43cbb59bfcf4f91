import { CommanderError } from 'commander';
import { AUDIO_SERVER, spoolFolder } from '../tools/our-audio-server.ts';
import { createProgram } from './program.ts';
import { Terminal } from './terminal.ts';

const terminal = new Terminal();
const program = createProgram(terminal);

program
  .command(AUDIO_SERVER)
  .description('run the audio server over stdio')
  .action(async () => {
    const [{ serveAudio }, { defaultModelsFolder }] = await Promise.all([
      import('../audio-mcp/serve.ts'),
      import('../models/store.ts'),
    ]);
    await serveAudio({ spoolFolder: spoolFolder(terminal.dataFolder), modelsFolder: defaultModelsFolder() });
  });

program
  .command('ticket-mcp')
  .description('run the ticket server over stdio')
  .action(async () => (await import('../ticket-mcp/serve.ts')).serveTickets(process.env));

// A reader such as `head` may leave early.
process.stdout.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) terminal.wrongUsage(error);
  else await terminal.refuse(error);
}
