#!/usr/bin/env node
import module from 'node:module';
import { ensureBuilt, ensureNode } from './setup.js';

await ensureNode();
ensureBuilt();
// Through the environment, the audio server and the analyst start from the cache too.
const { directory } = module.enableCompileCache();
if (directory) process.env.NODE_COMPILE_CACHE = directory;
await import(new URL('../../dist/cli.js', import.meta.url).href);
