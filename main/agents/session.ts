import type { ReadResourceResult, Resource, Tool } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { isTextType } from '../artifacts/content.ts';
import type { ArtifactStore } from '../artifacts/store.ts';
import type { AuditTrail } from '../audit/trail.ts';
import { checked, describeFailure, Failure } from '../base/failure.ts';
import type { Log } from '../base/log.ts';
import { dataResult, errorResult } from '../base/mcp-result.ts';
import type { Runner } from '../flows/runner.ts';
import type { Runs } from '../flows/runs.ts';
import { BUILT_IN_NAMES, type BuiltInName } from '../tools/built-in/index.ts';
import type { Caller } from '../tools/caller.ts';
import { ApprovalNeeded, ApprovalRefused, type Gateway } from '../tools/gateway.ts';
import type { Notes } from '../tools/notes.ts';
import type { Agent, Agents } from './agents.ts';
import { Asking, type AskingParts } from './asking.ts';
import { linkTo, NOTES_LINK, parseLink } from './links.ts';
import { type Reply, waitSchema } from './waiting.ts';

interface SessionParts extends AskingParts {
  agents: Agents;
  artifacts: ArtifactStore;
  audit: AuditTrail;
  gateway: Gateway;
  log: Log;
  notes: Notes;
  runner: Runner;
  runs: Runs;
}

type Arguments = Record<string, unknown>;

const ASKING_TOOLS: string[] = ['ask_user', 'request_approval'];
const READING_TOOLS: string[] = ['search_artifacts', 'get_artifact'];
const MAX_RESOURCE_BYTES = 32 * 1024 * 1024;
const MAX_NOTES = 100;

/** All that an agent's token can do, in MCP's shapes. Make one for each request, so that a revocation holds at once. */
export class AgentSession {
  readonly #parts: SessionParts;
  readonly #agent: Agent;
  readonly #caller: Caller;
  readonly #asking: Asking;

  constructor(parts: SessionParts, token: string) {
    this.#parts = parts;
    const { id, name, session_id, tools, grants } = (this.#agent = parts.agents.withToken(token));
    this.#caller = { agentId: id, name, sessionId: session_id, tools, grants };
    this.#asking = new Asking(parts, session_id);
  }

  tools(): Tool[] {
    return this.#agent.tools.map((name) => {
      const { description, input } = this.#parts.gateway.builtIns[name];
      const offered = ASKING_TOOLS.includes(name) ? (input as z.ZodObject).extend(waitSchema.shape) : input;
      const inputSchema = z.toJSONSchema(offered, { io: 'input', override: simplify }) as Tool['inputSchema'];
      const annotations = { readOnlyHint: READING_TOOLS.includes(name), destructiveHint: false };
      return { name, description, inputSchema, annotations };
    });
  }

  /** A failure is an error result. Notes that have come in ride along with a result that is not one. */
  call(name: string, args: Arguments): Reply {
    const { db, agents, audit, requests, log } = this.#parts;
    try {
      const tool = checked(z.enum(BUILT_IN_NAMES, `The tools are ${BUILT_IN_NAMES.join(', ')}.`), name);
      this.#asking.forgetStale();
      return db.transaction(() => {
        agents.noteCall(this.#agent);
        return this.#withNotes(this.#call(tool, args));
      });
    } catch (error) {
      if (error instanceof ApprovalNeeded) return this.#hold(error, args);
      const { code } = describeFailure(error);
      if (code === 'internal_error') log.error("An agent's call failed", error);
      if (error instanceof ApprovalRefused) requests.forgetCall(error.requestId);
      if (/^tool_|_not_granted$/.test(code)) audit.record(this.#agent.name, 'tool.refused', name, { code });
      return { result: errorResult(error) };
    }
  }

  /** How the request or run that a reply awaits stands now. */
  follow(link: string): Reply {
    const { kind, id } = parseLink(link);
    if (kind === 'runs') {
      const run = this.#run(id);
      return { result: dataResult(run), awaits: run.state === 'running' ? { link } : undefined };
    }
    if (kind !== 'requests') throw new Failure('invalid_request', 'There is no such resource.');
    const outcome = this.#asking.tell(id);
    return { result: dataResult(outcome), awaits: outcome.status === 'pending' ? { link } : undefined };
  }

  /** Its notes, and its latest requests and runs. Artifacts are found by searching. */
  resources(): Resource[] {
    const latest = (kind: 'requests' | 'runs', column: string): Resource[] =>
      this.#parts.db
        .values<string>(
          `SELECT id FROM ${kind} WHERE ${column} = ? ORDER BY rowid DESC LIMIT 20`,
          this.#caller.sessionId,
        )
        .map((id) => ({ uri: linkTo(kind, id), name: `${kind}/${id}` }));
    const notes = { uri: NOTES_LINK, name: 'notes', description: 'The latest notes sent to you' };
    return [notes, ...latest('requests', 'session_id'), ...latest('runs', 'parent_session_id')];
  }

  read(uri: string): ReadResourceResult['contents'] {
    const { kind, id } = parseLink(uri);
    if (kind === 'artifacts') return [{ uri, ...this.#artifact(id) }];
    if (uri !== NOTES_LINK) return [asJson(uri, this.follow(uri).result.structuredContent)];
    return [asJson(uri, { notes: this.#parts.notes.receivedBy(this.#caller.sessionId, MAX_NOTES) })];
  }

  #call(name: BuiltInName, args: Arguments): Reply {
    const { gateway } = this.#parts;
    // The gateway checks the arguments.
    const given = args as never;
    switch (name) {
      case 'deposit_artifact': {
        const artifact = gateway.call(this.#caller, name, given);
        return { result: { content: [artifact.content_block], structuredContent: { ...artifact } } };
      }
      case 'ask_user':
      case 'request_approval': {
        const seconds = checked(waitSchema, args).wait_seconds;
        const { wait_seconds, ...asked } = args;
        const id = this.#asking.once({ tool: name, arguments: asked }, () => gateway.call(this.#caller, name, given));
        const { result, awaits } = this.follow(linkTo('requests', id));
        return { result, awaits: awaits && { ...awaits, seconds } };
      }
      case 'run_flow': {
        const reply = this.follow(linkTo('runs', gateway.call(this.#caller, name, given).id));
        return args.wait ? reply : { result: reply.result };
      }
      default:
        return { result: dataResult(gateway.call(this.#caller, name, given)) };
    }
  }

  #hold(needed: ApprovalNeeded, args: Arguments): Reply {
    const link = linkTo('requests', this.#parts.gateway.askFor(this.#caller, needed).id);
    const seconds = (waitSchema.safeParse(args).data ?? waitSchema.parse({})).wait_seconds;
    const result = errorResult(new Failure(needed.code, `${needed.hint} It is in Attention, as ${link}`));
    return { result, awaits: { link, seconds, held: true } };
  }

  /** A reply that is waited on is replaced by a later one, so notes on it would be lost. */
  #withNotes(reply: Reply): Reply {
    const notes = reply.awaits ? [] : this.#parts.notes.deliver(this.#caller.sessionId, MAX_NOTES);
    if (notes.length) reply.result.content.push({ type: 'resource', resource: asJson(NOTES_LINK, { notes }) });
    return reply;
  }

  #run(id: string): { state: string } & Record<string, unknown> {
    const { runs, runner } = this.#parts;
    const run = runs.find(id);
    if (run?.parent_session_id !== this.#caller.sessionId)
      throw new Failure('run_not_found', 'You started no such run.');
    // The engine that was executing it may have stopped since.
    if (run.state === 'running') runner.resumeInterrupted(run.flow_id);
    return { run_id: id, state: run.state, result: run.result, uri: linkTo('runs', id) };
  }

  /** Reading a link is a call of `get_artifact`, so the tool list, the rules and the scope hold for it. */
  #artifact(artifact_id: string): { mimeType: string } & ({ text: string } | { blob: string }) {
    const { artifact } = this.#parts.gateway.call(this.#caller, 'get_artifact', { artifact_id });
    if (artifact.size_bytes > MAX_RESOURCE_BYTES) {
      throw new Failure('artifact_too_large', 'This is too large for one message. Read it in pages with get_artifact.');
    }
    const bytes = this.#parts.artifacts.read(artifact);
    const mimeType = artifact.content_type;
    return isTextType(mimeType) ? { mimeType, text: bytes.toString() } : { mimeType, blob: bytes.toString('base64') };
  }
}

function asJson(uri: string, data: unknown): { uri: string; mimeType: string; text: string } {
  return { uri, mimeType: 'application/json', text: JSON.stringify(data) };
}

/** A model reads these schemas, and a date's format says in a word what its pattern says in 300 characters. */
function simplify({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.format) delete jsonSchema.pattern;
}
