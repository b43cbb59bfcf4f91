import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { shippedFile } from '../base/package.ts';
import { checkedDefinition, type Definition } from './definition.ts';

export interface Preset {
  slug: string;
  definition: Definition;
}

export function loadPresets(): Preset[] {
  return readdirSync(shippedFile('presets'))
    .sort()
    .map((file) => {
      const { slug, ...definition } = parse(readFileSync(shippedFile('presets', file), 'utf8')) as { slug: string };
      return { slug, definition: checkedDefinition(definition) };
    });
}
