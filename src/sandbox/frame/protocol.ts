/** What the frame needs to start any number of workers of one kind. */
export interface RuntimeFiles {
  script: string;
  wasm: Blob;
}

/** Page to frame. `start` comes with the worker's port. */
export type FrameCommand =
  | { type: 'install'; runtime: string; files: RuntimeFiles }
  | { type: 'start'; runtime: string; id: number; setup: object }
  | { type: 'terminate'; id: number };

/** Frame to page: a worker failed outside its own protocol. */
export interface FrameReport {
  id: number;
  message: string;
}

/** Added by the frame to the setup of each worker. A compiled module cannot cross from the page's origin. */
export interface FrameSetup {
  wasm: WebAssembly.Module;
}
