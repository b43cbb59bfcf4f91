import type { Options } from 'csv-stringify/sync';

/** Every cell is quoted, since spreadsheets in many countries split at semicolons, and none can start a formula. */
const FOR_SPREADSHEETS: Options = { bom: true, quoted: true, escape_formulas: true, record_delimiter: 'windows' };

export async function toCsv(columns: string[], rows: object[]): Promise<string> {
  const { stringify } = await import('csv-stringify/sync');
  return stringify(rows, { ...FOR_SPREADSHEETS, header: true, columns });
}
