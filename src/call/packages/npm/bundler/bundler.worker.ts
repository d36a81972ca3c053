// It reads the packages' code, and runs none of it.
import { build, initialize } from 'esbuild-wasm/esm/browser.js';
import { serve } from '../../../../sandbox/workers/serve.ts';
import { bundle, type BundleJob } from './bundle.ts';

serve<BundleJob>(async (wasm: Blob) => {
  await initialize({ wasmModule: await WebAssembly.compile(await wasm.arrayBuffer()), worker: false });
  return (job) => bundle(job, build);
});
