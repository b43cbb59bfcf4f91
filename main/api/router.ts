import type { inferRouterInputs, inferRouterOutputs } from '@trpc/server';
import { router } from './procedures.ts';
import { agents } from './routers/agents.ts';
import { app } from './routers/app.ts';
import { artifacts } from './routers/artifacts.ts';
import { attention } from './routers/attention.ts';
import { audit } from './routers/audit.ts';
import { backups } from './routers/backups.ts';
import { cues } from './routers/cues.ts';
import { corrections } from './routers/corrections.ts';
import { custody } from './routers/custody.ts';
import { doctor } from './routers/doctor.ts';
import { firstRun } from './routers/first-run.ts';
import { flows } from './routers/flows.ts';
import { findings, items } from './routers/items.ts';
import { languageModel } from './routers/language-model.ts';
import { home } from './routers/home.ts';
import { models } from './routers/models.ts';
import { people } from './routers/people.ts';
import { reports } from './routers/reports.ts';
import { recordings } from './routers/recordings.ts';
import { rules } from './routers/rules.ts';
import { runs } from './routers/runs.ts';
import { servers } from './routers/servers.ts';
import { settings } from './routers/settings.ts';
import { sheet } from './routers/sheet.ts';
import { tickets } from './routers/tickets.ts';
import { transcripts } from './routers/transcripts.ts';

/** The one API that the window and the command line call. */
export const apiRouter = router({
  agents,
  app,
  artifacts,
  attention,
  audit,
  backups,
  corrections,
  cues,
  custody,
  doctor,
  findings,
  firstRun,
  flows,
  home,
  items,
  languageModel,
  models,
  people,
  reports,
  recordings,
  rules,
  runs,
  servers,
  settings,
  sheet,
  tickets,
  transcripts,
});

export type ApiRouter = typeof apiRouter;
export type Inputs = inferRouterInputs<ApiRouter>;
export type Outputs = inferRouterOutputs<ApiRouter>;
