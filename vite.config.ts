import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  root: 'renderer',
  plugins: [react()],
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    // The content security policy allows no inline fonts.
    assetsInlineLimit: 0,
    // For older browsers `light-dark()` is rewritten, in a way that Mantine's colour scheme does not reach.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    reportCompressedSize: false,
    license: { fileName: 'LICENSES.md' },
    // The page is loaded from this machine.
    chunkSizeWarningLimit: 2000,
    // Reads only the icons that are used, not all 6,000.
    rolldownOptions: { experimental: { lazyBarrel: true } },
  },
});
