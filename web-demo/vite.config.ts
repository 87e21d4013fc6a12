import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  server: { host: '127.0.0.1' },
  // Otherwise the worker's dependencies are found on first use, and that reloads the page.
  optimizeDeps: { entries: ['index.html', 'worker.ts'] },
  build: {
    outDir: '../build/demo',
    emptyOutDir: true,
    // The page's content security policy admits no data: URLs.
    assetsInlineLimit: 0,
    // The WebAssembly module travels inside the script.
    chunkSizeWarningLimit: 2000,
    license: { fileName: 'licenses.md' },
  },
});
