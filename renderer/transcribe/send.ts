import { api, type Outputs } from '../shared/api.ts';
import type { FailureData } from '../shared/failures.ts';
import type { Labels } from '../shared/label-fields.tsx';

/** The engine checks the content. The name only decides which way a file goes in. */
export function isTranscript({ name }: File): boolean {
  return /\.(vtt|srt|txt)$/i.test(name);
}

/** Resolves with the stored transcript, or with none for a recording, whose run has then begun. */
export async function send(file: File, labels: Labels): Promise<Outputs['transcripts']['import']> {
  const { name } = file;
  if (isTranscript(file))
    return api.transcripts.import.mutate({ ...labels, files: [{ name, base64: await base64Of(file) }] });
  const query = new URLSearchParams({ ...labels, name }).toString();
  const response = await fetch(`/api/recordings?${query}`, { method: 'POST', body: file });
  if (!response.ok) throw ((await response.json()) as { error: FailureData }).error;
  return [];
}

/** One byte over the limit is enough for the engine to refuse the file, so no more is read. */
const READ_BYTES = 5 * 2 ** 20 + 1;

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(',')[1] ?? '');
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file.slice(0, READ_BYTES));
  });
}
