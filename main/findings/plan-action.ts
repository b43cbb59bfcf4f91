import { type Artifact, artifactUri } from '../artifacts/artifact.ts';
import type { ArtifactStore } from '../artifacts/store.ts';
import type { ToolCall } from '../attention/request.ts';
import { type ActionMapping, type Definition, evaluationSettings } from '../flows/definition.ts';
import { fill, type TemplateValues } from '../flows/templates.ts';
import { argumentProblem } from '../tools/arguments.ts';
import type { Caller } from '../tools/caller.ts';
import type { Gateway } from '../tools/gateway.ts';
import type { Servers, ToolSpec } from '../tools/servers.ts';
import type { StoredFinding } from './findings.ts';
import { riskOf } from './risk.ts';

export interface Planner {
  artifacts: ArtifactStore;
  servers: Servers;
  gateway: Gateway;
  caller: Caller;
  /** Of the flow whose tools and mappings apply. */
  definition: Definition;
}

export const BODY = '{{title}}\n\n“{{quote}}”\n\nSite {{site}}, shift {{shift}}, {{date}}. Topic: {{topic}}.\n{{link}}';

/** Arguments that are filled by their name, with no set-up. Of a row's names, the first that a tool has is used. */
const USUAL_ARGUMENTS: [template: string, names: string[]][] = [
  ['{{title}}', ['title', 'summary', 'subject', 'shortdescription', 'name']],
  [BODY, ['body', 'description', 'text', 'message', 'content', 'details', 'notes']],
  ['{{site}}', ['site', 'plant']],
  ['{{shift}}', ['shift']],
  ['{{topic}}', ['topic']],
];

/** The name of a tool that reads or changes something that exists. It files nothing, whatever its arguments are called. */
const FILES_NOTHING =
  /(?:^|[\W_])(?:get|list|search|find|read|query|fetch|update|edit|close|delete|remove)(?:[\W_A-Z]|$)/;

/**
 * The call that would carry out an action: the first of the flow's mappings for its topic, or else the first tool on the
 * flow's list, whose required arguments can be filled. With none, the finding becomes a suggestion.
 */
export function planAction(planner: Planner, finding: StoredFinding): ToolCall | undefined {
  const { definition, artifacts, servers, gateway, caller } = planner;
  const { actions } = evaluationSettings(definition);
  const mappings: ActionMapping[] = actions.length
    ? actions
    : definition.tools
        .filter((tool) => filesTickets(servers.tool(tool)))
        .map((tool) => ({ tool, topics: [], arguments: {} }));
  const values = templateValues(finding, artifacts.get(finding.artifact_id));

  for (const mapping of mappings.filter(({ topics }) => !topics.length || topics.includes(finding.topic))) {
    const spec = servers.tool(mapping.tool);
    if (!spec) continue;
    const usual = fitted(spec, fill(usualArguments(spec), values));
    const call = { tool: mapping.tool, arguments: { ...usual, ...fill(mapping.arguments, values) } };
    if (!argumentProblem(spec, call.arguments) && gateway.permits(caller, call)) return call;
  }
  return undefined;
}

/** Only masked text is offered, since arguments leave the machine. */
export function templateValues(finding: StoredFinding, { id, labels, created_at }: Artifact): TemplateValues {
  return {
    title: finding.title,
    quote: finding.masked_quote,
    topic: finding.topic,
    priority: riskOf(finding) ? 'high' : 'medium',
    site: labels.site ?? 'unknown',
    shift: labels.shift ?? 'unknown',
    date: labels.shift_date ?? created_at.slice(0, 10),
    link: artifactUri(id, finding.cues[0]),
  };
}

function filesTickets(spec: ToolSpec | undefined): boolean {
  if (!spec || FILES_NOTHING.test(spec.name)) return false;
  return Object.values(usualArguments(spec)).some((template) => template.includes('{{title}}'));
}

/** `short_description` and `shortDescription` are one name. An argument that the tool requires is always filled. */
export function usualArguments({ inputSchema: { properties = {}, required = [] } }: ToolSpec): Record<string, string> {
  const byPlainName = new Map(Object.keys(properties).map((name) => [name.replace(/[_-]/g, '').toLowerCase(), name]));
  const filled = USUAL_ARGUMENTS.flatMap(([template, names]) =>
    names
      .flatMap((name) => byPlainName.get(name) ?? [])
      .filter((name, index) => index === 0 || required.includes(name))
      .map((name) => [name, template] as const),
  );
  return Object.fromEntries(filled);
}

/** Cuts each text to the length that the tool takes. */
function fitted({ inputSchema }: ToolSpec, args: Record<string, unknown>): Record<string, unknown> {
  const cut = Object.entries(args).map(([name, value]) => {
    const { maxLength = Infinity } = inputSchema.properties![name] as { maxLength?: number };
    const letters = Array.from(String(value));
    return [name, letters.length > maxLength ? `${letters.slice(0, maxLength - 1).join('')}…` : value] as const;
  });
  return Object.fromEntries(cut);
}
