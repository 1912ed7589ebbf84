/** Whether `text` is these parts in order, with any run of characters between one and the next. */
export function fitsParts([first = "", ...middle]: string[], text: string): boolean {
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const part of middle) {
    at = text.indexOf(part, at);
    if (at === -1) return false;
    at += part.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

/** Whether the whole of `text` fits `pattern`, in which `*` is any run of characters and `\*` a star. */
export function fitsWildcard(pattern: string, text: string): boolean {
  const parts = pattern.split(/(?<!\\)\*/).map((part) => part.replace(/\\([*\\()])/g, "$1"));
  return fitsParts(parts, text);
}

/** Literal text as a shell pattern. */
export const escapeGlob = (text: string) => text.replace(/[\\*?[\]]/g, "\\$&");
