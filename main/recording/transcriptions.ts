import { audioSettings, checkedPayload } from '../flows/definition.ts';
import type { Flows } from '../flows/flows.ts';
import type { Runner } from '../flows/runner.ts';
import type { Run, Trigger } from '../flows/runs.ts';
import { TRANSCRIPTION_FLOW } from '../flows/slugs.ts';
import { AudioServer } from '../tools/audio-server.ts';
import type { Connections } from '../tools/connections.ts';

/** The flow behind every way of bringing a recording in: the microphone, a dropped file, a typed one, a watched folder. */
export class Transcriptions {
  readonly #flows: Flows;
  readonly #runner: Runner;
  readonly #connections: Connections;

  constructor(flows: Flows, runner: Runner, connections: Connections) {
    this.#flows = flows;
    this.#runner = runner;
    this.#connections = connections;
  }

  /** Whoever transcribes has chosen to run the flow, so it is enabled then. */
  start(trigger: Trigger, by: string): Run {
    const flow = this.#flows.get(TRANSCRIPTION_FLOW);
    const payload = checkedPayload(flow.definition, trigger.payload);
    return this.#runner.start(flow.enabled ? flow : this.#flows.enable(flow.slug, {}, by), { ...trigger, payload }, by);
  }

  /** The flow's audio server, for what a person does directly. That is no tool call of a flow, so no rule applies. */
  server(): AudioServer {
    return new AudioServer(this.#connections, audioSettings(this.#flows.get(TRANSCRIPTION_FLOW).definition), () => {});
  }
}
