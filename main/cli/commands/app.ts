import type { Command } from 'commander';
import { wholeNumber } from '../format.ts';
import type { Terminal } from '../terminal.ts';

export function addAppCommands(program: Command, terminal: Terminal): void {
  program
    .command('start')
    .description('open the app in its window, or serve it for a browser where there can be none')
    .action(async () => (await import('../open-app.ts')).openApp(terminal));

  program
    .command('serve')
    .description('serve the app for a browser on this machine, and keep the schedules')
    .option('--port <number>', 'any free one if left out', wholeNumber)
    .action(async ({ port }: { port?: number }) => (await import('../open-app.ts')).serve(terminal, port));

  program
    .command('demo')
    .description('transcribe and evaluate a sample shift in a data folder of its own, then open the app')
    .option('--no-window', 'print the findings and exit')
    .action(async ({ window }: { window: boolean }) => (await import('../demo.ts')).demo(terminal, window));
}
