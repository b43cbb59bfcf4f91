import { type Artifact, artifactUri } from '../artifacts/artifact.ts';
import type { ToolCall } from '../attention/request.ts';
import type { StoredFinding } from '../findings/findings.ts';
import { type ActionMapping, evaluationSettings } from '../flows/definition.ts';
import { argumentProblem } from '../tools/arguments.ts';
import { splitToolName } from '../tools/caller.ts';
import type { Context } from './context.ts';

const BODY = '{{title}}\n\n“{{quote}}”\n\nSite {{site}}, shift {{shift}}, {{date}}. Topic: {{topic}}.\n{{link}}';

/** Arguments that are filled by their name, with no set-up. */
const USUAL_ARGUMENTS: Record<string, string> = {
  title: '{{title}}',
  summary: '{{title}}',
  subject: '{{title}}',
  body: BODY,
  description: BODY,
  text: BODY,
  message: BODY,
  site: '{{site}}',
  shift: '{{shift}}',
  topic: '{{topic}}',
};

/**
 * The call that would carry out an action: the first of the flow's mappings for its topic, or else the first tool on the
 * flow's list, whose required arguments can be filled. With none, the finding becomes a suggestion.
 */
export function planAction(context: Context, finding: StoredFinding, transcript: Artifact): ToolCall | undefined {
  const { run, servers, gateway, caller } = context;
  const { actions } = evaluationSettings(run.definition);
  const listed = run.definition.tools.filter((tool) => splitToolName(tool).server);
  const mappings: ActionMapping[] = actions.length
    ? actions
    : listed.map((tool) => ({ tool, topics: [], arguments: {} }));
  const values = templateValues(finding, transcript);

  for (const mapping of mappings.filter(({ topics }) => !topics.length || topics.includes(finding.topic))) {
    const spec = servers.tool(mapping.tool);
    if (!spec) continue;
    const usual = Object.entries(USUAL_ARGUMENTS).filter(([name]) => spec.inputSchema.properties?.[name]);
    // A tool that takes no words about the matter, such as list_tasks, is not one that files it.
    if (!actions.length && !usual.some(([, template]) => template.includes('{{title}}'))) continue;
    const call = {
      tool: mapping.tool,
      arguments: fill({ ...Object.fromEntries(usual), ...mapping.arguments }, values),
    };
    if (!argumentProblem(spec, call.arguments) && gateway.permits(caller, call)) return call;
  }
  return undefined;
}

/** Only masked text is offered, since arguments leave the machine. */
function templateValues(finding: StoredFinding, { id, labels, created_at }: Artifact): Map<string, string> {
  const values = {
    title: finding.title,
    quote: finding.masked_quote,
    topic: finding.topic,
    site: labels.site ?? 'unknown',
    shift: labels.shift ?? 'unknown',
    date: labels.shift_date ?? created_at.slice(0, 10),
    link: artifactUri(id, finding.cues[0]),
  };
  return new Map(Object.entries(values));
}

/** One pass over each string, so that braces in what was said stay text. */
function fill(templates: Record<string, unknown>, values: Map<string, string>): Record<string, unknown> {
  return JSON.parse(JSON.stringify(templates), (_key, value: unknown) =>
    typeof value === 'string'
      ? value.replace(/{{\s*(\w+)\s*}}/g, (whole, name: string) => values.get(name) ?? whole)
      : value,
  ) as Record<string, unknown>;
}
