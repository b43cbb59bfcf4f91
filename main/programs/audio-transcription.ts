import { basename } from 'node:path';
import { linkCues } from '../artifacts/artifact.ts';
import { audioExtension, FILE_EXTENSIONS, nameFrom } from '../artifacts/content.ts';
import { timeSchema } from '../base/clock.ts';
import { Failure } from '../base/failure.ts';
import { checkedFileSize, readChunks, sha256OfFile } from '../base/files.ts';
import { type Labels, siteKey } from '../base/labels.ts';
import { audioSettings } from '../flows/definition.ts';
import { recognitionOptions } from '../settings/recognition.ts';
import { handoverShift, shiftDate } from '../settings/shifts.ts';
import { type AddedAudio, AudioServer, type FetchedAudio } from '../tools/audio-server.ts';
import { stagedBlock } from '../tools/built-in/artifact-tools.ts';
import { parseTranscript, transcriptType } from '../transcript/read.ts';
import type { Context } from './context.ts';
import { input, knownInput } from './inputs.ts';

interface Recording {
  server: AudioServer;
  ref: string;
  labels: Labels & { site: string; shift: string };
  /** What its artifacts' names start with. */
  name: string;
  audio(): Promise<FetchedAudio>;
}

export type Transcription = {
  site: string;
  shift: string;
  consent_basis: string;
  transcript_artifact_id: string;
  summary_artifact_id: string;
  audio_stored: boolean;
  notice?: string;
};

/** Fetches one recording, has it transcribed, and deposits the transcript, a summary and, if allowed, the audio. */
export async function audioTranscription(context: Context): Promise<Transcription> {
  const consent_basis = input(context, 'consent_basis');
  const site = siteKey(input(context, 'site'));

  const recording = await fetchRecording(context, site, consent_basis);
  const { shift } = recording.labels;
  const { hasSpeech, ...deposited } = await depositTranscriptAndSummary(context, recording);
  const audio_stored = await depositAudio(context, recording, deposited.transcript_artifact_id);
  const result = { site, shift, consent_basis, ...deposited, audio_stored };

  // Where nothing was heard, someone may want to listen, so the server keeps its copy for a while.
  if (!hasSpeech) return { ...result, notice: 'No speech was found in this recording.' };
  await context.journal.task(
    'release audio',
    () => recording.server.release(recording.ref),
    () => true,
  );
  return result;
}

/** A run can fail or be cancelled after its transcript was stored. */
export function transcriptionSoFar(context: Context): Record<string, unknown> {
  const { transcript_artifact_id = null, summary_artifact_id = null } =
    context.journal.result<Partial<Transcription>>('transcribe') ?? {};
  const site = knownInput(context, 'site');
  return {
    site: site && siteKey(site),
    shift: knownInput(context, 'shift')?.trim() ?? null,
    consent_basis: knownInput(context, 'consent_basis'),
    transcript_artifact_id,
    summary_artifact_id,
    audio_stored: context.journal.result('store audio') ?? false,
  };
}

async function fetchRecording(context: Context, site: string, consent_basis: string): Promise<Recording> {
  const { run, journal, gateway, caller, connections, settings, signal } = context;
  const { file, payload, type } = run.trigger_event;
  const server = new AudioServer(
    connections,
    audioSettings(run.definition),
    (call) => gateway.authorize(caller, call),
    signal,
  );

  // A file from a watched folder has its shift from the time of recording, where the site has shift times.
  const named = type === 'folder' && settings.site(site)?.shifts.length ? undefined : input(context, 'shift').trim();
  const handOver = async (path: string): Promise<AddedAudio> => {
    context.progress({ activity: 'reading', done: 0 });
    const { model } = recognitionOptions(settings, site);
    const about = { name: basename(path), site, shift: named, model, size_bytes: await checkedFileSize(path) };
    return server.handOver(readChunks(path), about);
  };
  const given: AddedAudio = file
    ? await journal.task(
        'hand over file',
        () => handOver(file).catch((error: unknown) => identifyFile(context, file, error)),
        (added) => added,
      )
    : { audio_ref: input(context, 'audio_ref') };
  const givenTime = given.recorded_at ?? timeSchema.safeParse(payload.recorded_at).data ?? run.created_at;
  const shift =
    named ?? handoverShift(settings.site(site), new Date(givenTime))?.name ?? input(context, 'shift').trim();

  let fetched: FetchedAudio | undefined;
  const { audio_ref: ref, recorded_at } = await journal.task(
    'get audio',
    async () => (fetched = await server.getAudio(site, shift, given.audio_ref)),
    (audio) => ({
      audio_ref: audio.audio_ref ?? given.audio_ref,
      recorded_at: audio.recorded_at ?? givenTime,
      // By this an erasure finds the other runs of the same file.
      sha256: audio.sha256,
    }),
  );
  const shift_date = shiftDate(settings.site(site), shift, new Date(recorded_at));
  return {
    server,
    ref,
    labels: { site, shift, consent_basis, recorded_at, shift_date },
    name: nameFrom(`${site}-${shift}`),
    audio: async () => fetched ?? server.getAudio(site, shift, ref),
  };
}

/** The server has given no hash, and by one an erasure finds this run, which holds the file's name. */
async function identifyFile({ journal, signal }: Context, path: string, failure: unknown): Promise<never> {
  const offered_sha256 = signal.aborted ? undefined : await sha256OfFile(path).catch(() => undefined);
  if (offered_sha256) journal.step('identify file', () => ({ offered_sha256 }));
  throw failure;
}

/** One step, so that a failure leaves neither. */
function depositTranscriptAndSummary(
  context: Context,
  { server, ref, labels, name }: Recording,
): Promise<{ transcript_artifact_id: string; summary_artifact_id: string; hasSpeech: boolean }> {
  const { run, journal, gateway, caller, analyst, settings, signal } = context;
  return journal.task(
    'transcribe',
    async () => {
      analyst.prepare();
      const options = { ...recognitionOptions(settings, labels.site), language: run.trigger_event.payload.language };
      const report = (done: number, total?: number): void =>
        context.progress({ activity: 'transcribing', done, total, audio_ref: ref });
      report(0);
      const text = await server.transcribe(ref, options, report);
      context.progress({ activity: 'summarising', done: 0, audio_ref: ref });
      const transcript = parseTranscript(text);
      const languageModel = settings.values.language_model ?? undefined;
      const { summary } = await analyst.analyze(transcript, { languageModel, signal });
      return { text, summary, languageModel, hasSpeech: transcript.cues.length > 0 };
    },
    ({ text, summary, languageModel, hasSpeech }) => {
      const mimeType = transcriptType(text);
      const transcript = gateway.call(caller, 'deposit_artifact', {
        content: { type: 'resource', resource: { text, mimeType } },
        name: `${name}.${FILE_EXTENSIONS[mimeType]}`,
        kind: 'transcript',
        labels,
      });
      context.artifacts.noteLanguageModel(transcript.id, languageModel);
      const document = gateway.call(caller, 'deposit_artifact', {
        content: { type: 'text', text: linkCues(summary, transcript.id) },
        name: `${name}-summary.md`,
        kind: 'document',
        labels,
        parent_artifact_id: transcript.id,
      });
      return { transcript_artifact_id: transcript.id, summary_artifact_id: document.id, hasSpeech };
    },
  );
}

/** With audio storage off the deposit is refused before a byte is written, and the run goes on. */
async function depositAudio(context: Context, recording: Recording, transcriptId: string): Promise<boolean> {
  const { journal, gateway, caller, artifacts } = context;
  try {
    return await journal.task(
      'store audio',
      async () => {
        artifacts.checkAudioStorage();
        const audio = await recording.audio();
        return { staged: await artifacts.audio.stage(audio.chunks()), mediaType: audio.mediaType };
      },
      ({ staged, mediaType }) => {
        gateway.call(caller, 'deposit_artifact', {
          content: stagedBlock(staged, mediaType),
          name: `${recording.name}.${audioExtension(mediaType)}`,
          kind: 'audio',
          labels: recording.labels,
          parent_artifact_id: transcriptId,
        });
        return true;
      },
    );
  } catch (error) {
    if (!(error instanceof Failure && error.code === 'artifact_audio_storage_disabled')) throw error;
    return journal.step('store audio', () => false);
  }
}
