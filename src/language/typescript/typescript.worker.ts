import { serve } from '../../sandbox/workers/serve.ts';
import { answer } from '../service.ts';
import type { Archive, Job } from '../types.ts';
import { TypeScriptService } from './service.ts';

serve<Job>(() => {
  const service = new TypeScriptService();
  return (job, page) => {
    service.findTypes = (wanted) => page.ask(wanted) as Promise<Archive[]>;
    return answer(service, job);
  };
});
