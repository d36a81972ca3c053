import { serve } from '../workers/serve.ts';
import { readyValidator } from './validate.ts';

serve(readyValidator);
