/** What the frame needs to start any number of workers of one kind. */
export interface RuntimeFiles {
  script: string;
  wasm: Blob;
}

/** Page to frame. `start` comes with the worker's port. */
export type FrameCommand =
  | { type: 'install'; id: number; runtime: string; files: RuntimeFiles }
  | { type: 'start'; id: number; runtime: string; setup: object }
  | { type: 'terminate'; id: number }
  | { type: 'ping' };

/** Frame to page. `id` is that of a command. A worker's `failed` is for errors outside its own protocol. */
export type FrameReport =
  | { type: 'installed'; id: number }
  | { type: 'failed'; id: number; message: string }
  | { type: 'pong' };

/** Added by the frame to the setup of each worker. A compiled module cannot cross from the page's origin. */
export interface FrameSetup {
  wasm: WebAssembly.Module;
}
