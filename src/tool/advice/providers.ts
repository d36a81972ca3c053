type NameRules = Record<string, RegExp>;

const TOOL_NAMES: NameRules = {
  OpenAI: /^[\w-]{1,64}$/,
  Anthropic: /^[\w-]{1,128}$/,
  Gemini: /^[A-Za-z_][\w.:-]{0,127}$/,
  Bedrock: /^[\w-]{1,64}$/,
};

const INPUT_NAMES: NameRules = {
  Anthropic: /^[\w.-]{1,64}$/,
  Gemini: /^[A-Za-z_]\w{0,63}$/,
};

/** Keywords that providers refuse at the root of a schema, even outside strict mode. */
export const REFUSED_AT_ROOT: Record<string, string[]> = {
  oneOf: ['OpenAI', 'Anthropic'],
  anyOf: ['OpenAI', 'Anthropic'],
  allOf: ['OpenAI', 'Anthropic'],
  enum: ['OpenAI'],
  const: ['OpenAI'],
  not: ['OpenAI'],
};

export function providersRefusingToolName(name: string): string[] {
  return refusing(TOOL_NAMES, name);
}

export function providersRefusingInputName(name: string): string[] {
  return refusing(INPUT_NAMES, name);
}

function refusing(rules: NameRules, name: string): string[] {
  return Object.entries(rules)
    .filter(([, pattern]) => !pattern.test(name))
    .map(([provider]) => provider);
}
