/** A step of a command line, linked to the remembered commands that have surely run before it. */
export interface Trail {
  /** The same for every step that speaks of one command. */
  id: object;
  /** `&&` shows that the command succeeded. */
  succeeded?: boolean;
  before: Trail | undefined;
  length: number;
  /** Its last comparison, at which that of a later step can stop. */
  compared?: { to: Trail | undefined; shared: Trail | undefined };
}

export function stepAfter(before: Trail | undefined, id: object = {}): Trail {
  return { id, before, length: (before?.length ?? 0) + 1 };
}

/** What has run on both of two paths. */
export function sharedTrail(first: Trail | undefined, second: Trail | undefined): Trail | undefined {
  let [one, other] = [first, second];
  while (one && other && one !== other) {
    if (other.compared && other.compared.to === first) one = other = other.compared.shared;
    else if (one.length > other.length) one = one.before;
    else other = other.before;
  }
  const shared = one && other;
  if (second) second.compared = { to: first, shared };
  return shared;
}
