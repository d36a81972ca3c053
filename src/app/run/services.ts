import type { TraceStore } from '../../storage/trace-store.ts';
import type { Models } from '../models.svelte.ts';
import type { ServerQuestions } from '../servers/questions.svelte.ts';
import type { SharedData } from '../store/shared-data.svelte.ts';
import type { HostGate } from './host-gate.svelte.ts';

/** The parts of the workspace that a run uses. */
export interface RunServices {
  data: SharedData;
  hosts: HostGate;
  models: Models;
  serverQuestions: ServerQuestions;
  traces: TraceStore;
}
