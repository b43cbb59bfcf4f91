import { userInfo } from 'node:os';
import { Readable } from 'node:stream';
import { serveStatic } from '@hono/node-server/serve-static';
import { fetchRequestHandler } from '@trpc/server/adapters/fetch';
import { Hono, type Context as HonoContext } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { checkAvailable } from '../artifacts/store.ts';
import { checked, describeFailure, Failure } from '../base/failure.ts';
import { shippedFile } from '../base/package.ts';
import type { Engine } from '../engine.ts';
import { keptRecording } from '../recording/kept.ts';
import { type Access, type HttpEnvironment, sameOrigin } from './access.ts';
import type { Guests } from './guests.ts';
import { handoverSchema, transcribeUpload } from './handover.ts';
import type { McpEndpoint } from './mcp/http.ts';
import type { Context } from './procedures.ts';
import { apiRouter } from './router.ts';

const CONTENT_SECURITY_POLICY = {
  defaultSrc: ["'self'"],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", 'data:'],
  mediaSrc: ["'self'", 'blob:'],
  connectSrc: ["'self'", 'blob:'],
  objectSrc: ["'none'"],
  baseUri: ["'none'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
};

/** The page, the API, and the few routes that carry bytes instead of JSON. */
export function createHttpApp(engine: Engine, access: Access, guests: Guests): Hono<HttpEnvironment> {
  const contextOf = (http: HonoContext<HttpEnvironment>): Context => ({
    engine,
    via: http.get('via'),
    actor: (http.get('via') === 'window' && engine.desk.person?.name) || userInfo().username,
    signInUrl: () => `${new URL(http.req.url).origin}/?code=${access.newCode()}`,
  });

  let mcp: Promise<McpEndpoint> | undefined;
  const app = new Hono<HttpEnvironment>();
  app.use(
    sameOrigin,
    secureHeaders({ contentSecurityPolicy: CONTENT_SECURITY_POLICY, strictTransportSecurity: false }),
  );
  // Before the app's guard: here only an agent's token counts, and it counts nowhere else.
  app.all('/mcp', async (http) =>
    (await (mcp ??= import('./mcp/http.ts').then((module) => module.mcpEndpoint(engine))))(http),
  );
  app.use(access.guard);
  app.use('/api/*', async (http, next) => {
    await next();
    // A browser's cache would keep words that have been erased here.
    http.header('Cache-Control', 'no-store');
  });

  app.get('/api/presence', (http) => guests.admit(http.env.outgoing, http.req.query('stays') === 'true'));

  app.all('/api/trpc/*', (http) =>
    fetchRequestHandler({
      endpoint: '/api/trpc',
      req: http.req.raw,
      router: apiRouter,
      createContext: () => contextOf(http),
      allowMethodOverride: true,
      // An expected failure is an answer, not a fault of the server.
      responseMeta: () => ({ status: 200 }),
    }),
  );

  app.post('/api/recordings', async (http) => {
    const handover = checked(handoverSchema, http.req.query());
    const file = http.env.incoming.iterator({ destroyOnReturn: false });
    const about = {
      name: http.req.query('name') ?? 'recording',
      size_bytes: Number(http.req.header('content-length')) || undefined,
    };
    return http.json(await transcribeUpload(contextOf(http), about, handover, file));
  });

  app.get('/api/recordings/:ref', async (http) => {
    const server = engine.transcriptions.server();
    const { site, shift, audio_ref } = await keptRecording(server, http.req.param('ref'));
    const audio = await server.getAudio(site, shift, audio_ref);
    const headers = { 'Content-Type': audio.mediaType, 'Content-Disposition': 'attachment' };
    return new Response(Readable.toWeb(Readable.from(audio.chunks())) as ReadableStream, { headers });
  });

  app.get('/api/artifacts/:id/content', async (http, next) => {
    const artifact = engine.artifacts.get(http.req.param('id'));
    checkAvailable(artifact);
    const headers = { 'Content-Type': artifact.content_type, 'Content-Disposition': 'attachment' };
    if (artifact.kind !== 'audio') return http.body(new Uint8Array(engine.artifacts.read(artifact)), 200, headers);
    const response = await serveStatic({ path: engine.artifacts.audio.path(artifact.sha256) })(http, next);
    response?.headers.set('Content-Type', artifact.content_type);
    return response;
  });

  app.get('*', serveStatic({ root: shippedFile('dist/renderer') }));

  app.onError((cause, http) => {
    if (!(cause instanceof Failure)) engine.log.error('A request failed', cause);
    return http.json({ error: describeFailure(cause) }, cause instanceof Failure ? 400 : 500);
  });
  return app;
}
