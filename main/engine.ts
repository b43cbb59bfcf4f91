import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Agents } from './agents/agents.ts';
import type { Analyst } from './analyst/analysis.ts';
import { createAnalyst } from './analyst/client.ts';
import { ArtifactStore } from './artifacts/store.ts';
import { Requests } from './attention/requests.ts';
import { AuditTrail } from './audit/trail.ts';
import type { Clock } from './base/clock.ts';
import { fileLog, type Log } from './base/log.ts';
import { swapInRestore } from './custody/backup/restore.ts';
import { Custody } from './custody/custody.ts';
import { Database } from './db/database.ts';
import { Coverage } from './findings/coverage.ts';
import { evaluateTranscribed } from './findings/evaluate-now.ts';
import { Findings } from './findings/findings.ts';
import { Flows } from './flows/flows.ts';
import { Runner } from './flows/runner.ts';
import { Runs } from './flows/runs.ts';
import { startDueFlows } from './flows/schedule.ts';
import { followDecisions } from './items/decisions.ts';
import { Review } from './items/review.ts';
import { Sheets } from './items/sheets.ts';
import { ItemStore } from './items/store.ts';
import { Tickets } from './items/tickets.ts';
import { Upkeep } from './items/upkeep.ts';
import { Downloads } from './models/downloads.ts';
import { defaultModelsFolder, ModelStore } from './models/store.ts';
import { Desk } from './people/desk.ts';
import { People } from './people/people.ts';
import { programNamed } from './programs/index.ts';
import { Recorder } from './recording/recorder.ts';
import { Transcriptions } from './recording/transcriptions.ts';
import { WatchedFolders } from './recording/watched-folders.ts';
import { Settings } from './settings/settings.ts';
import { createBuiltIns } from './tools/built-in/index.ts';
import { Connections } from './tools/connections.ts';
import { Gateway } from './tools/gateway.ts';
import { Notes } from './tools/notes.ts';
import { bundledAudioServer } from './tools/our-audio-server.ts';
import { Outbox } from './tools/outbox.ts';
import { Rules } from './tools/rules.ts';
import { Servers } from './tools/servers.ts';

export interface EngineOptions {
  dataFolder: string;
  modelsFolder?: string;
  clock?: Clock;
  analyst?: Analyst;
  /** Closes this engine and opens the next in its place. A restore takes effect then. */
  reopen?: () => Promise<void>;
}

/** Wires the parts together. The caller must hold the data folder's lock: see `attach`. */
export class Engine {
  readonly dataFolder: string;
  readonly clock: Clock;
  readonly log: Log;
  readonly db: Database;
  readonly settings: Settings;
  readonly audit: AuditTrail;
  readonly people: People;
  readonly desk: Desk;
  readonly models: ModelStore;
  readonly downloads: Downloads;
  readonly analyst: Analyst;
  readonly artifacts: ArtifactStore;
  readonly findings: Findings;
  readonly requests: Requests;
  readonly flows: Flows;
  readonly runs: Runs;
  readonly runner: Runner;
  readonly servers: Servers;
  readonly connections: Connections;
  readonly rules: Rules;
  readonly notes: Notes;
  readonly outbox: Outbox;
  readonly gateway: Gateway;
  readonly agents: Agents;
  readonly transcriptions: Transcriptions;
  readonly recorder: Recorder;
  readonly watchedFolders: WatchedFolders;
  readonly items: ItemStore;
  readonly upkeep: Upkeep;
  readonly review: Review;
  readonly sheets: Sheets;
  readonly custody: Custody;
  readonly reopen: EngineOptions['reopen'];
  readonly tickets: Tickets;
  /** Run in reverse by `close`. */
  readonly #closers: (() => unknown)[] = [];

  static async open(options: EngineOptions): Promise<Engine> {
    const restore = await swapInRestore(options.dataFolder);
    const engine = new Engine(options);
    await engine.rules.load();
    engine.custody.resume(restore);
    return engine;
  }

  private constructor({
    dataFolder,
    modelsFolder = defaultModelsFolder(),
    clock = () => new Date(),
    analyst,
    reopen,
  }: EngineOptions) {
    mkdirSync(dataFolder, { recursive: true, mode: 0o700 });
    this.dataFolder = dataFolder;
    this.clock = clock;
    this.reopen = reopen;
    const log = (this.log = fileLog(join(dataFolder, 'shiftscribe.log')));
    const db = (this.db = new Database(join(dataFolder, 'shiftscribe.db')));
    const settings = (this.settings = new Settings(db));
    const audit = (this.audit = new AuditTrail(db, clock));
    this.people = new People(db, audit, clock);
    this.desk = new Desk(this.people, clock);
    const models = (this.models = new ModelStore(modelsFolder));
    this.downloads = new Downloads(models);
    this.analyst = analyst ?? createAnalyst({ models });
    const artifacts = (this.artifacts = new ArtifactStore(db, settings, join(dataFolder, 'audio'), clock));
    this.findings = new Findings(db, clock);
    const requests = (this.requests = new Requests(db, audit, clock));
    const flows = (this.flows = new Flows(db, audit, clock, (until) => artifacts.closeWindow(until)));
    const runs = (this.runs = new Runs(db));
    const runner = (this.runner = new Runner({
      db,
      flows,
      runs,
      requests,
      audit,
      clock,
      log,
      workspaces: join(dataFolder, 'runs'),
      program: (name) => programNamed(name, this),
    }));
    this.servers = new Servers(db, audit, [bundledAudioServer(dataFolder, modelsFolder)]);
    const connections = (this.connections = new Connections(this.servers));
    const rules = (this.rules = new Rules(db, audit));
    const notes = (this.notes = new Notes(db, clock));
    const outbox = (this.outbox = new Outbox({ db, requests, connections, rules, audit, clock, log }));
    const agents = (this.agents = new Agents(db, requests, audit, clock));
    const isSession = (id: string): boolean => runs.find(id) !== undefined || agents.hasSession(id);
    const builtIns = createBuiltIns({ artifacts, requests, flows, runs, runner, notes, audit, isSession });
    this.gateway = new Gateway({ db, builtIns, rules, requests, audit });
    this.transcriptions = new Transcriptions(flows, runner, connections);
    this.recorder = new Recorder(this);
    this.watchedFolders = new WatchedFolders(this);
    this.items = new ItemStore(db, settings, clock);
    this.upkeep = new Upkeep(this);
    this.review = new Review(this);
    this.sheets = new Sheets(this);
    this.custody = new Custody(this);
    this.tickets = new Tickets(this);

    followDecisions(this);
    requests.on('settled', (request) => {
      if (request.status === 'approved' && request.body.call) outbox.enqueue(request.id);
      if (request.run_id) runner.wake(request.run_id);
    });
    runner.on('ended', (run) => this.gateway.forgetRefusals(run.id));
    runner.on('ended', (run) => evaluateTranscribed(this, run));

    this.#closers.push(
      () => db.close(),
      () => this.downloads.close(),
      () => Promise.all([connections.close(), this.analyst.close()]),
      () => Promise.all([runner.stop(), outbox.stop(), this.custody.stop()]),
      () => Promise.all([this.recorder.close(), this.watchedFolders.idle()]),
      () => connections.stopOpening(),
    );
  }

  coverage(): Coverage {
    return new Coverage(this);
  }

  /** Does whatever has fallen due. It is safe to call at any time, and is called each minute, at start and on waking. */
  catchUp(): void {
    const chores = [
      () => this.requests.expireDue(),
      () => this.runner.resumeInterrupted(),
      () => startDueFlows(this),
      () => this.tickets.reportUndecidedHazards(),
      () => void this.outbox.deliver(),
      () => this.artifacts.sweepAudio(),
      () => this.custody.catchUp(),
    ];
    for (const chore of chores) {
      try {
        chore();
      } catch (error) {
        this.log.error('Catching up failed', error);
      }
    }
  }

  /** For a host that stays. node-cron only rings the bell: it drops late ticks, so due times live in the database. */
  async keepTime(): Promise<void> {
    const { schedule } = await import('node-cron');
    const options = { timezone: 'UTC', suppressMissedWarning: true };
    const bells = [
      schedule('* * * * *', () => this.catchUp(), options),
      schedule('*/10 * * * * *', () => this.watchedFolders.scan(), options),
    ];
    for (const bell of bells) this.#closers.push(() => bell.destroy());
    this.catchUp();
  }

  /** Whether a run is executing, an action is being sent or the data is being looked after. */
  get isBusy(): boolean {
    return this.runner.isBusy || this.outbox.isBusy || this.custody.isBusy;
  }

  async idle(): Promise<void> {
    while (this.isBusy) await Promise.all([this.runner.idle(), this.outbox.idle(), this.custody.idle()]);
  }

  async close(): Promise<void> {
    for (const close of this.#closers.splice(0).reverse()) await close();
  }
}
