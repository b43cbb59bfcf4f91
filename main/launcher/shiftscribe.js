#!/usr/bin/env node
import module from 'node:module';
import { ensureBuilt, ensureNode } from './setup.js';

await ensureNode();
ensureBuilt();
module.enableCompileCache();
await import(new URL('../../dist/cli.js', import.meta.url).href);
