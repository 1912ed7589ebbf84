/**
 * Whether a list of names, separated by white space, holds this one. Searching the text costs nothing at
 * start-up, which building a set of a thousand names would.
 */
export function holds(list: string, name: string): boolean {
  if (name === "" || /\s/.test(name)) return false;
  for (let at = list.indexOf(name); at >= 0; at = list.indexOf(name, at + 1)) {
    if (list.charAt(at - 1) <= " " && list.charAt(at + name.length) <= " ") return true;
  }
  return false;
}
