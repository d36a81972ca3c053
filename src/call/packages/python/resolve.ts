import { PackageError } from '../package-error.ts';
import { allows, appliesTo, parseRequirement, type Requirement } from './requirement.ts';
import type { Wheel } from './wheel.ts';

export interface Finder {
  /** The wheels that meet a requirement, best first. Each is fetched only when it is reached. */
  wheelsFor(requirement: Requirement): AsyncIterable<Wheel>;
  /** Why `wheelsFor` gave none. */
  whyNone(requirement: Requirement): Promise<string>;
}

/** `via`: the projects through which it is needed, outermost first. */
type Need = Requirement & { via: string[] };
type Chosen = Map<string, { wheel: Wheel; extras: string[] }>;

interface Conflict {
  message: string;
  /** The projects of which another version might help. */
  culprits: string[];
  /** A need that the version already chosen does not meet. */
  unmet?: Need;
}

/** Each try may be a download. */
const MAX_VERSIONS_TRIED = 4;
const MAX_TRIES = 300;

/** Chooses one wheel for each project that is needed, dependencies first. Throws a `PackageError` if it cannot. */
export async function resolve(requirements: Requirement[], finder: Finder): Promise<Wheel[]> {
  const needs = requirements.map((requirement) => ({ ...requirement, via: [] }));
  const result = await new Search(finder).solve(needs, new Map());
  if ('message' in result) throw new PackageError(result.message);
  return [...result.values()].map(({ wheel }) => wheel).reverse();
}

class Search {
  readonly #finder: Finder;
  #tries = 0;

  constructor(finder: Finder) {
    this.#finder = finder;
  }

  async solve([need, ...rest]: Need[], chosen: Chosen): Promise<Chosen | Conflict> {
    if (!need) return chosen;
    const held = chosen.get(need.name);
    if (!held) return this.#choose(need, rest, chosen);
    if (allows(need, held.wheel.version)) return this.#take(held.wheel, need, rest, chosen);
    const message = `${describe(need)} conflicts with ${need.name} ${held.wheel.version}, which is needed too.`;
    return { message, culprits: [need.name, ...need.via], unmet: need };
  }

  async #choose(need: Need, rest: Need[], chosen: Chosen): Promise<Chosen | Conflict> {
    const alike = [need, ...rest].filter(({ name }) => name === need.name);
    const specifiers = new Set(alike.map(({ specifier }) => specifier).filter(Boolean));
    const wanted = { ...need, specifier: [...specifiers].join(',') };

    const conflicts: Conflict[] = [];
    for await (const wheel of this.#finder.wheelsFor(wanted)) {
      if (++this.#tries > MAX_TRIES)
        throw new PackageError(`No set of packages was found in ${MAX_TRIES} tries. Name exact versions.`);
      const result = await this.#take(wheel, need, rest, chosen);
      if (!('message' in result) || !result.culprits.includes(need.name)) return result;
      conflicts.push(result);
      if (result.unmet?.name === need.name) {
        // Goes straight to a version that suits both, however far down the list it is.
        const narrowed = await this.#choose(need, [...rest, { ...result.unmet, extras: [] }], chosen);
        if (!('message' in narrowed)) return narrowed;
        conflicts.push(narrowed);
        break;
      }
      if (conflicts.length >= MAX_VERSIONS_TRIED) break;
    }

    const culprits = [
      ...alike.flatMap(({ via }) => via),
      ...conflicts.flatMap((conflict) => conflict.culprits),
    ];
    const [first] = conflicts;
    if (first) return { ...first, culprits };
    return {
      message: `${describe(wanted)} is not available: ${await this.#finder.whyNone(wanted)}`,
      culprits,
    };
  }

  #take(wheel: Wheel, need: Need, rest: Need[], chosen: Chosen): Promise<Chosen | Conflict> {
    const had = chosen.get(need.name)?.extras ?? [];
    const added = ['', ...need.extras].filter((extra) => !had.includes(extra));
    const dependencies = added.length === 0 ? [] : dependenciesOf(wheel, added);
    const via = [...need.via, need.name];
    return this.solve(
      [...rest, ...dependencies.map((dependency) => ({ ...dependency, via }))],
      new Map(chosen).set(need.name, { wheel, extras: [...had, ...added] }),
    );
  }
}

function dependenciesOf({ requires }: Wheel, extras: string[]): Requirement[] {
  // The condition comes first, since a requirement that does not apply may be one that cannot be read.
  const applies = (text: string): boolean =>
    extras.some((extra) => appliesTo({ marker: /;(.*)/.exec(text)?.[1] ?? '' }, extra));
  return requires.filter(applies).map(parseRequirement);
}

function describe({ name, specifier, via }: Need): string {
  return `The package ${name}${specifier}${via.length > 0 ? `, which ${via.at(-1) ?? ''} needs,` : ''}`;
}
