type Values<Key, Value> = Pick<Map<Key, Value>, "has" | "get"> & { set(key: Key, value: Value): unknown };

function keptIn<Key, Value>(values: Values<Key, Value>, work: (key: Key) => Value): (key: Key) => Value {
  return (key) => {
    const known = values.get(key);
    if (known !== undefined || values.has(key)) return known as Value;
    const value = work(key);
    values.set(key, value);
    return value;
  };
}

/** `work`, done once for each object that it is asked about. */
export function remembered<Key extends object, Value>(work: (key: Key) => Value): (key: Key) => Value {
  return keptIn(new WeakMap<Key, Value>(), work);
}

/** `work`, done once for each text that it is asked about. Its answers stay until the process ends. */
export function rememberedByText<Value>(work: (text: string) => Value): (text: string) => Value {
  return keptIn(new Map<string, Value>(), work);
}

/** `work`, done again only when the text changes. For what is asked file by file, so that thousands are not kept. */
export function rememberedLast<Value>(work: (text: string) => Value): (text: string) => Value {
  let last: { text: string; value: Value } | undefined;
  return (text) => {
    if (last?.text !== text) last = { text, value: work(text) };
    return last.value;
  };
}
