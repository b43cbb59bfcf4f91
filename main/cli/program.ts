import { Command } from 'commander';
import { VERSION } from '../base/package.ts';
import { addAgentCommands } from './commands/agents.ts';
import { addAppCommands } from './commands/app.ts';
import { addArtifactCommands } from './commands/artifacts.ts';
import { addAttentionCommands } from './commands/attention.ts';
import { addBackupCommands } from './commands/backups.ts';
import { addCustodyCommands } from './commands/custody.ts';
import { addDoctorCommand } from './commands/doctor.ts';
import { addFlowCommands } from './commands/flows.ts';
import { addItemCommands } from './commands/items.ts';
import { addModelCommands } from './commands/models.ts';
import { addPeopleCommands } from './commands/people.ts';
import { addRecordingCommands } from './commands/recordings.ts';
import { addRunCommands } from './commands/runs.ts';
import { addServerCommands } from './commands/servers.ts';
import { addSettingsCommands } from './commands/settings.ts';
import { addSheetCommand } from './commands/sheet.ts';
import { addTicketCommands } from './commands/tickets.ts';
import { addTranscriptCommands } from './commands/transcripts.ts';
import type { Terminal } from './terminal.ts';

/** Command files import the engine only lazily, through `Terminal`, so that `--help` and the audio server start quickly. */
const COMMANDS = [
  addAppCommands,
  addRecordingCommands,
  addTranscriptCommands,
  addAttentionCommands,
  addItemCommands,
  addSheetCommand,
  addArtifactCommands,
  addFlowCommands,
  addRunCommands,
  addServerCommands,
  addTicketCommands,
  addAgentCommands,
  addSettingsCommands,
  addPeopleCommands,
  addModelCommands,
  addCustodyCommands,
  addBackupCommands,
  addDoctorCommand,
];

export function createProgram(terminal: Terminal): Command {
  const program = new Command('shiftscribe')
    .description('Turns shift handovers into transcripts, suggestions and approval-gated actions, offline.')
    .version(VERSION)
    .option('--data <dir>', 'the data folder (or SHIFTSCRIBE_DATA)')
    .option('--json', 'print one JSON value')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help for the usage.')
    .exitOverride()
    .on('option:data', (folder: string) => terminal.useDataFolder(folder))
    .on('option:json', () => (terminal.json = true));
  for (const add of COMMANDS) add(program, terminal);
  return program;
}
