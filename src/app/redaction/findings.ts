/** A place that holds a credential, or may. It never has the value. */
export interface Finding {
  id: string;
  /** Such as `get_weather, code, line 3`. */
  place: string;
  what: string;
  /** It is the value of one of the person's secrets, and not only like a credential. */
  isKnown?: boolean;
  /** What redacting it does. */
  effect: string;
  isRedacted: boolean;
}

export type NewFinding = Omit<Finding, 'id' | 'isRedacted'>;

/** By a finding's id: whether the person wants it redacted. */
export type Choices = ReadonlyMap<string, boolean>;

/** The findings in one file or link, each redacted or kept as the person chose or else by default. */
export class Findings {
  readonly #choices: Choices;
  readonly #byId = new Map<string, Finding>();

  constructor(choices: Choices = new Map()) {
    this.#choices = choices;
  }

  get all(): Finding[] {
    return [...this.#byId.values()];
  }

  /** Notes the finding, and gives whether to redact it. */
  decide(finding: NewFinding, byDefault: boolean): boolean {
    const id = `${finding.place}\n${finding.what}\n${byDefault}`;
    const isRedacted = this.#choices.get(id) ?? byDefault;
    if (!this.#byId.has(id)) this.#byId.set(id, { ...finding, id, isRedacted });
    return isRedacted;
  }
}

/** A file that waits for the person to look at its findings. `answer` gets nothing if they cancel. */
export interface CredentialReview {
  fileName: string;
  findings: Finding[];
  answer: (choices?: Choices) => void;
}
