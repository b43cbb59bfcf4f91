import { serveAudio } from '../../main/audio-mcp/serve.ts';

await serveAudio({ spoolFolder: process.argv[2]!, modelsFolder: process.argv[3]! });
