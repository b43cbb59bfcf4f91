export { ensureBuilt as default } from '../../main/launcher/setup.js';
