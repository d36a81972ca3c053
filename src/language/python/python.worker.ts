import {
  BrowserMessageReader,
  BrowserMessageWriter,
  createProtocolConnection,
} from 'vscode-languageserver-protocol/browser';
import { serve } from '../../sandbox/workers/serve.ts';
import { answer } from '../service.ts';
import type { Job } from '../types.ts';
import { PythonService, type PythonSetup } from './service.ts';

serve<Job>((setup: PythonSetup) => {
  const service = new PythonService(setup, (port) =>
    createProtocolConnection(new BrowserMessageReader(port), new BrowserMessageWriter(port)),
  );
  return (job) => answer(service, job);
});
