const sets = new Map<string, Set<string>>();

/** Whether a list of names, separated by white space, holds this one. A list costs nothing until it is asked. */
export function holds(list: string, name: string): boolean {
  let names = sets.get(list);
  if (!names) {
    names = new Set(list.trim().split(/\s+/));
    sets.set(list, names);
  }
  return names.has(name);
}
