import { stat, statfs } from 'node:fs/promises';
import { DAY, timestamp } from '../base/clock.ts';
import { describeFailure } from '../base/failure.ts';
import { resultFailure } from '../base/mcp-result.ts';
import type { Custody } from '../custody/custody.ts';
import type { Parts } from '../custody/parts.ts';
import { overdue } from '../custody/retention.ts';
import { stateOf } from '../custody/state.ts';
import type { ModelStore } from '../models/store.ts';
import { speechModel } from '../settings/recognition.ts';
import { AUDIO_SERVER } from '../tools/our-audio-server.ts';

export interface Check {
  name: string;
  /** `failed`: something that the site relies on does not work now. */
  status: 'ok' | 'warning' | 'failed';
  /** What was found and, unless it is in order, what to do next. */
  message: string;
}

type Patient = Parts & { models: ModelStore; custody: Custody };
type Outcome = Omit<Check, 'name'>;

const GIGABYTE = 1e9;

const ok = (message: string): Outcome => ({ status: 'ok', message });
const warning = (message: string): Outcome => ({ status: 'warning', message });
const failed = (message: string): Outcome => ({ status: 'failed', message });

/** All checks run side by side. One that throws has failed, and its hint gives the next step. */
export function examine(patient: Patient): Promise<Check[]> {
  const check = async (name: string, work: () => Outcome | Promise<Outcome>, onError = failed): Promise<Check> => {
    try {
      return { name, ...(await work()) };
    } catch (error) {
      return { name, ...onError(describeFailure(error).hint) };
    }
  };
  const { models, settings, servers, connections } = patient;
  return Promise.all([
    ...[speechModel(settings), 'minilm' as const].map((name) =>
      check(`model ${name}`, () => ok(`It is in ${models.folderOf(name)}.`)),
    ),
    // A site that only drops files in needs none.
    check('microphone', () => microphone(patient), warning),
    ...servers
      .list()
      .map(({ id }) =>
        check(`server ${id}`, () =>
          connections.use(id, async ({ tools }) => ok(`It answers. Tools: ${tools.length}.`)),
        ),
      ),
    check('disk', () => disk(patient)),
    check('database', () => patient.custody.checkDatabase().then(() => ok('Every page is in order.'))),
    check('backups', () => backups(patient)),
    check('retention', () => retention(patient)),
  ]);
}

function microphone({ connections }: Patient): Promise<Outcome> {
  return connections.use(AUDIO_SERVER, async (server) => {
    if (!server.tools.some(({ name }) => name === 'check_microphone')) return ok('The audio server has its own.');
    const ask = async (tool: string): Promise<Record<string, unknown>> => {
      const result = await server.call(tool, {});
      if (result.isError) throw resultFailure(result);
      return result.structuredContent ?? {};
    };
    const { devices } = (await ask('list_devices')) as { devices: string[] };
    if (!devices.length) return warning('There is none. Plug one in to record here; files can be transcribed without.');
    const { device, hears_nothing } = (await ask('check_microphone')) as { device: string; hears_nothing: boolean };
    return hears_nothing
      ? warning(`${device} hears nothing. Check its cable and mute switch, and the system's permission to use it.`)
      : ok(`${device} hears sound.`);
  });
}

async function disk({ dataFolder }: Patient): Promise<Outcome> {
  const { bavail, bsize } = await statfs(dataFolder);
  const free = (bavail * bsize) / GIGABYTE;
  const found = `${free.toFixed(1)} GB are free for ${dataFolder}.`;
  if (free >= 2) return ok(found);
  // Two hours of recording take 230 MB.
  return (free < 0.25 ? failed : warning)(`${found} Free some space, or keep audio and backups for fewer days.`);
}

async function backups({ db, custody, clock, dataFolder }: Patient): Promise<Outcome> {
  const { backup_at, backup_error } = stateOf(db);
  if (backup_error) return failed(`The last one failed. ${backup_error.hint}`);
  if (!backup_at || backup_at < timestamp(clock(), -2 * DAY)) {
    return warning('None was taken in the last two days. Leave the app running, or run `shiftscribe backups take`.');
  }
  const [data, copies] = await Promise.all([stat(dataFolder), stat(custody.backups.folder).catch(() => undefined)]);
  if (!copies) return warning(`${custody.backups.folder} is not there. Connect its drive.`);
  return data.dev === copies.dev
    ? warning('They are on the same disk as the data. Set backup_folder to a folder on another.')
    : ok(`The last was taken at ${backup_at}.`);
}

function retention(patient: Patient): Outcome {
  if (patient.custody.erasures.unfinished) {
    return failed('An erasure is not finished. Free some space, and check the backup folder and the audio server.');
  }
  if (stateOf(patient.db).clock_doubted_since) {
    return warning('It is paused: the clock leapt. Correct the date, or run `shiftscribe retention confirm-clock`.');
  }
  const { length } = overdue(patient);
  return length
    ? warning(`Past their period: ${length}. Decide or close what is open, then run \`shiftscribe retention apply\`.`)
    : ok('Nothing is kept past its period.');
}
