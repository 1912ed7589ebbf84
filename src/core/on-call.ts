type Functions = Record<string, (...args: unknown[]) => unknown>;

/**
 * The functions of a module that is loaded when one of them is first called. The build puts this in place of
 * an import. A module that fails to load ends a hook, since a `catch` on the way might let the call pass.
 */
export function onCall(load: () => Functions): Functions {
  let loaded: Functions | undefined;
  function find(name: string) {
    try {
      loaded ??= load();
      const found = loaded[name];
      if (!found) throw new Error(`a module lacks ${name}`);
      return found;
    } catch (error) {
      process.emit("uncaughtException", error as Error);
      throw error;
    }
  }
  return new Proxy(
    {},
    {
      get:
        (_, name: string) =>
        (...args: unknown[]) =>
          find(name)(...args),
    },
  );
}
