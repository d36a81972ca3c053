import { asText } from '../../../schema/json.ts';
import type { Variable } from '../../../tool/types.ts';
import { argumentsOf, assignmentOf, child, lastName, statementsOf } from '../../parameters/python/tree.ts';
import type { Node } from '../../parameters/python/tree.ts';
import type { PythonTypes } from '../../parameters/python/types.ts';
import { groupByName } from '../../parameters/reading.ts';
import { nameOf } from './module.ts';

/** The fields of the classes that hold settings: Open WebUI's valves, and those made with pydantic-settings. */
export function settingsIn(nodes: Node[], types: PythonTypes): Variable[] {
  const classes = nodes.filter(({ kind }) => kind === 'ClassDefinition');
  const variables = classes.flatMap((definition) => {
    if (/^(User)?Valves$/.test(nameOf(definition))) return fieldsOf(definition, types);
    if (!argumentsOf(definition).positional.some((base) => lastName(base) === 'BaseSettings')) return [];
    const prefix = /\benv_prefix ?= ?["'](\w*)/.exec(definition.text)?.[1] ?? '';
    // A default would reach the code through `os.environ`, as text that it may not read back.
    return fieldsOf(definition, types).map(({ default: _kept, name, ...rest }) => ({
      name: (prefix + name).toUpperCase(),
      ...rest,
    }));
  });
  // Where two classes share a name, each keeps its own default until the variable is set.
  return [...groupByName(variables)].map(([name, [first, second]]) => ({
    ...first,
    name,
    ...(second && { default: undefined }),
  }));
}

function fieldsOf(definition: Node, types: PythonTypes): Variable[] {
  return statementsOf(child(definition, 'Body')).flatMap((statement) => {
    const attribute = assignmentOf(statement);
    if (!attribute?.annotation || /^(_|model_config$)/.test(attribute.name)) return [];
    const { name, schema, isRequired } = types.fieldOf(attribute, { description: statement.comment ?? '' });
    const isPassword = /\bSecretStr\b|["']type["']: ?["']password["']/.test(statement.text);
    const isText = [schema.type ?? 'string'].flat().includes('string');
    return {
      name,
      description: asText(schema.description),
      // Whether other text is secret is left to its name.
      secret: isPassword || (isText ? undefined : false),
      required: isRequired,
      default: schema.default,
    };
  });
}
