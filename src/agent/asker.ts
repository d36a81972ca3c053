import type { AskModel } from '../call/instruction/question.ts';
import { failure } from '../schema/types.ts';
import type { Model } from './models/model.ts';

/** What an `Environment` takes as `askModel`, so that AI tools run on this model. Their code loads on first use. */
export function askerFor(model: Model | undefined): AskModel | undefined {
  if (!model) return undefined;
  return async (question, asking) => {
    const loaded = await import('./answer.ts').catch(() => undefined);
    if (loaded) return loaded.answer(model, question, asking);
    const message =
      'The code that asks a model could not be loaded. Check the connection, then reload the page.';
    return failure({ kind: 'unavailable', message });
  };
}
