import { copyFile, mkdir, readdir, writeFile } from 'node:fs/promises';
import { dirname, extname, isAbsolute, join, relative, sep } from 'node:path';
import filenamify from 'filenamify';
import type { Artifact } from '../artifacts/artifact.ts';
import { audioExtension, FILE_EXTENSIONS } from '../artifacts/content.ts';
import { toCsv } from '../base/csv.ts';
import { describeFailure, errorCode, Failure } from '../base/failure.ts';
import { outcomeOf } from '../findings/outcome.ts';
import type { Parts } from './parts.ts';

const AUDIO_EXTENSIONS = 'wav mp3 m4a ogg opus flac aac amr wma aiff caf ac3 webm mp4 mov mkv'.split(' ');

const FINDING_COLUMNS = [
  ['id', 'artifact_id', 'item_id', 'site', 'shift', 'shift_date', 'class', 'topic', 'title', 'quote'],
  ['decision', 'decided_by', 'decided_at', 'delivery_state', 'answer'],
].flat();
const ITEM_COLUMNS = ['id', 'site', 'state', 'owner', 'due_date', 'due_shift', 'created_at', 'ended_at', 'ended_by'];
const COMMENT_COLUMNS = ['item_id', 'created_at', 'author', 'text'];

/** Writes everything that is stored as plain files, into a new or empty folder. Settings and secrets are left out. */
export async function exportAll(parts: Parts, folder: string, by: string): Promise<{ folder: string; files: number }> {
  const { db, artifacts, audit } = parts;
  await prepare(parts, folder);
  // Before the first file, so that a receipt also names an export that was cut short.
  audit.record(by, 'export.written', folder);

  const described: (Artifact & { file: string | null })[] = [];
  const findings: Record<string, unknown>[] = [];
  for (const id of db.values<string>('SELECT id FROM artifacts ORDER BY seq')) {
    const artifact = artifacts.find(id);
    if (!artifact) continue;
    findings.push(...findingRows(parts, artifact));
    const file = artifact.availability === 'available' ? await writeContent(parts, folder, artifact) : null;
    described.push({ ...artifact, file });
  }
  const tables = {
    'artifacts.jsonl': jsonLines(described),
    'findings.csv': await toCsv(FINDING_COLUMNS, findings),
    'items.csv': await toCsv(ITEM_COLUMNS, db.all('SELECT * FROM items ORDER BY rowid')),
    'comments.csv': await toCsv(COMMENT_COLUMNS, db.all('SELECT * FROM item_comments ORDER BY rowid')),
    'sheets.jsonl': jsonLines(db.all('SELECT * FROM sheets ORDER BY rowid')),
    'audit.csv': await audit.csv({ tool_calls: true }),
  };
  for (const [name, text] of Object.entries(tables)) await writeFile(join(folder, name), text);
  return { folder, files: described.filter(({ file }) => file).length + Object.keys(tables).length };
}

function jsonLines(records: object[]): string[] {
  return records.map((record) => `${JSON.stringify(record)}\n`);
}

function findingRows(parts: Parts, { id, labels }: Artifact): Record<string, unknown>[] {
  return parts.findings.of(id).map((finding) => {
    const { delivery, ...decided } = outcomeOf(finding, parts) ?? {};
    const item_id = parts.items.mentionOf(finding)?.item_id;
    return { ...labels, ...finding, ...decided, item_id, delivery_state: delivery?.state, answer: delivery?.detail };
  });
}

/** Returns its path within the export. The start of its id keeps names apart, on any file system. */
async function writeContent({ artifacts }: Parts, folder: string, artifact: Artifact): Promise<string> {
  const { id, kind, name, labels, content_type, created_at } = artifact;
  const day = created_at.slice(0, 10);
  const stem = safeName(name.slice(0, name.length - extname(name).length));
  const file = `${safeName(labels.site || 'no site')}/${day.slice(0, 7)}/${day} ${stem} ${id.slice(0, 8)}.${extensionOf(content_type)}`;
  const target = join(folder, file);
  const bytes = kind === 'audio' ? undefined : artifacts.read(artifact);
  await mkdir(dirname(target), { recursive: true });
  await (bytes ? writeFile(target, bytes) : copyFile(artifacts.audio.path(artifact.sha256), target));
  return file;
}

/** The name's own ending is a depositor's claim, and could make a file something to run. */
function extensionOf(mediaType: string): string {
  return FILE_EXTENSIONS[mediaType] ?? AUDIO_EXTENSIONS.find((known) => known === audioExtension(mediaType)) ?? 'audio';
}

/** A name has at most 255 bytes, and a character up to three for each of its units. */
function safeName(text: string): string {
  return filenamify(text.slice(0, 60).toWellFormed(), { replacement: '_' });
}

async function prepare({ dataFolder }: Parts, folder: string): Promise<void> {
  const refuse = (why: string): Failure =>
    new Failure('export_folder_unusable', `${folder} ${why}. Name a new or empty folder elsewhere.`);
  if (!isAbsolute(folder)) throw refuse('is not a full path');
  const fromData = relative(dataFolder, folder);
  if (fromData.split(sep)[0] !== '..' && !isAbsolute(fromData)) throw refuse('is inside the data folder');
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw describeFailure(error).code === 'disk_full' ? error : refuse(`cannot be made (${errorCode(error)})`);
  });
  if ((await readdir(folder)).length) throw refuse('is not empty');
}
