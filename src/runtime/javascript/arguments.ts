import { RuleError, type Job } from '../job.ts';
import { toJsonText } from './result.ts';
import { parseWithStandard, type StandardSchema } from './standard-schema.ts';
import { parseWithZod } from './zod/parse.ts';
import { fieldNames, isZod3, isZod4, type ZodSchema } from './zod/schema.ts';

type Values = Record<string, unknown>;

/** The arguments of one run, which are checked by the input schema or by Zod. */
export class Arguments {
  /** As the input schema left them, with the metadata inputs. */
  readonly input: Values;
  readonly #job: Job;
  readonly #warnings: string[];
  readonly #onParsed: ((text: string) => void) | undefined;

  constructor(input: Values, job: Job, warnings: string[], onParsed?: (text: string) => void) {
    this.input = input;
    this.#job = job;
    this.#warnings = warnings;
    this.#onParsed = onParsed;
  }

  /** Gives effect to the schema's check, if that was deferred. @throws RuleError */
  checkBySchema(): void {
    const { refusal, warnings = [] } = this.#job.deferredCheck ?? {};
    if (refusal) throw new RuleError(refusal.kind, refusal.message);
    this.#warnings.push(...warnings.splice(0));
  }

  /** As a framework would pass them on: its tool's own schema checks them, or nothing fills their defaults. */
  async checkWith(schema: ZodSchema | StandardSchema | undefined): Promise<unknown> {
    if (isZod4(schema) || isZod3(schema)) return this.#parseWith(schema);
    const { deferredCheck, metadataNames } = this.#job;
    const metadata = Object.entries(this.input).filter(([name]) => metadataNames.includes(name));
    const sent = deferredCheck ? (JSON.parse(deferredCheck.sentText) as Values) : this.input;
    if (!schema) this.checkBySchema();
    const checked = schema ? await parseWithStandard(schema, sent) : sent;
    const values =
      metadata.length > 0 ? { ...(checked as Values), ...Object.fromEntries(metadata) } : checked;
    this.#report(values);
    return values;
  }

  /** As `execute` is to get them. A metadata input that the schema does not have goes round it. @throws RuleError */
  async #parseWith(schema: ZodSchema): Promise<unknown> {
    const { deferredCheck, metadataNames } = this.#job;
    const sent = Object.entries(deferredCheck ? (JSON.parse(deferredCheck.sentText) as Values) : this.input);
    const metadata = Object.entries(this.input).filter(([name]) => metadataNames.includes(name));
    const fields = metadata.length > 0 ? fieldNames(schema) : [];
    const isField = ([name]: [string, unknown]): boolean => fields.includes(name);
    const around = metadata.filter((entry) => !isField(entry));

    const parsed = await parseWithZod(
      schema,
      Object.fromEntries(sent.filter(([name]) => !metadataNames.includes(name))),
      Object.fromEntries(metadata.filter(isField)),
    );
    const values = around.length > 0 ? { ...(parsed as Values), ...Object.fromEntries(around) } : parsed;
    this.#report(values);
    return values;
  }

  #report(values: unknown): void {
    try {
      this.#onParsed?.(toJsonText(values, 'arguments', this.#job.resultLimits, []));
    } catch (error) {
      // A transform may give what JSON cannot hold. The record then keeps the arguments as they were sent.
      if (!(error instanceof RuleError)) throw error;
    }
  }
}
