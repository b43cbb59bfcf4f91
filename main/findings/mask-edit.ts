import type { Analyst } from '../analyst/analysis.ts';
import type { ToolSpec } from '../tools/servers.ts';

type Arguments = Record<string, unknown>;

/**
 * Masks private details in what a reviewer typed into a call's arguments. Lines that were proposed are left as they are,
 * and so are values that the tool's own schema names, such as the teams that a ticket can go to.
 */
export async function maskEdit(
  analyst: Analyst,
  spec: ToolSpec,
  proposed: Arguments,
  edited: Arguments,
): Promise<Arguments> {
  const known = new Set(linesIn([proposed, spec.inputSchema]));
  const typed = [...new Set(linesIn(edited))].filter((line) => !known.has(line));
  const masked = (await analyst.mask(typed.join('\n'))).split('\n');
  // Masking also evens out spaces, which is no reason to change what was typed.
  const squeezed = (line: string): string => line.replace(/\s+/g, '');
  const changed = new Map(
    typed.flatMap((line, index) => (squeezed(line) === squeezed(masked[index]!) ? [] : [[line, masked[index]!]])),
  );
  return JSON.parse(JSON.stringify(edited), (_key, value: unknown) =>
    typeof value === 'string' ? value.replace(/[^\r\n]+/g, (line) => changed.get(line) ?? line) : value,
  ) as Arguments;
}

function linesIn(value: unknown): string[] {
  if (typeof value === 'string') return value.match(/[^\r\n]+/g) ?? [];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(linesIn) : [];
}
