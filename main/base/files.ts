import { createHash } from 'node:crypto';
import { createReadStream, existsSync, writeFileSync } from 'node:fs';
import { access, constants, rename, stat, statfs, writeFile } from 'node:fs/promises';
import { errorCode, Failure } from './failure.ts';

export async function sha256OfFile(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file, { highWaterMark: 1 << 20 })) hash.update(chunk);
  return hash.digest('hex');
}

/** After a crash the file holds the old content or the new, never a part. One writer at a time. */
export async function writeAtomically(file: string, content: string): Promise<void> {
  await writeFile(`${file}.new`, content, { flush: true });
  await rename(`${file}.new`, file);
}

/** Makes an empty file that only its owner can read. One that is there is not even opened, which would drop its locks. */
export function ensurePrivateFile(file: string): void {
  if (!existsSync(file)) writeFileSync(file, '', { mode: 0o600 });
}

export async function requireFreeSpace(folder: string, bytes: number, purpose: string): Promise<void> {
  const { bavail, bsize } = await statfs(folder);
  if (bavail * bsize >= bytes) return;
  const megabytes = (amount: number): string => `${Math.ceil(amount / 1e6)} MB`;
  throw new Failure(
    'disk_full',
    `${purpose} needs ${megabytes(bytes)} in ${folder}, and ${megabytes(bavail * bsize)} are free. Free some space, then try again.`,
  );
}

/** The size of a file that a person named, or a refusal that says what is wrong with the name. */
export async function checkedFileSize(file: string): Promise<number> {
  const found = await access(file, constants.R_OK).then(
    () => stat(file),
    (error: unknown) => {
      const cause =
        errorCode(error) === 'ENOENT' ? 'does not exist. Check the path' : 'cannot be read. Check its permissions';
      throw new Failure('file_unreadable', `${file} ${cause}.`);
    },
  );
  if (!found.isFile()) throw new Failure('file_unreadable', `${file} is not a file. Name the files in it.`);
  return found.size;
}

/** Opens the file only once it is read, so that an error always has a listener. */
export async function* readChunks(file: string): AsyncIterable<Uint8Array> {
  yield* createReadStream(file, { highWaterMark: 1 << 19 });
}
