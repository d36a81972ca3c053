/**
 * For a feature's state that loads with its screen and then lasts as long as its owner, the workspace or an open tool.
 * Its work goes on behind other screens.
 */
export function oncePer<Owner extends object, State>(make: (owner: Owner) => State): (owner: Owner) => State {
  const made = new WeakMap<Owner, State>();
  return (owner) => {
    // Derived values that a component made would stop following their sources when it is destroyed.
    if (!made.has(owner)) $effect.root(() => void made.set(owner, make(owner)));
    return made.get(owner) as State;
  };
}
