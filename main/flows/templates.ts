/** What `{{name}}` can stand for in an action's arguments. */
export const TEMPLATE_NAMES = ['title', 'quote', 'topic', 'priority', 'site', 'shift', 'date', 'link'] as const;
export type TemplateValues = Record<(typeof TEMPLATE_NAMES)[number], string>;

const PLACEHOLDER = /{{\s*([^{}]*?)\s*}}/g;

export function unknownNames(templates: Record<string, unknown>): string[] {
  const names = Array.from(JSON.stringify(templates).matchAll(PLACEHOLDER), ([, name]) => name!);
  return names.filter((name) => !TEMPLATE_NAMES.some((known) => known === name));
}

/** One pass over each string, so that braces in what was said stay text. */
export function fill(templates: Record<string, unknown>, values: TemplateValues): Record<string, unknown> {
  return JSON.parse(JSON.stringify(templates), (_key, value: unknown) =>
    typeof value === 'string' ? value.replace(PLACEHOLDER, (_, name: keyof TemplateValues) => values[name]) : value,
  ) as Record<string, unknown>;
}
