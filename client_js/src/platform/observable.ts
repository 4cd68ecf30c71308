import { computed, type Signal, signal } from "@preact/signals";

/** Keeps a field in a signal, so that components and effects that read it follow its changes. */
export function observable<This, Value>(
  field: ClassAccessorDecoratorTarget<This, Value>,
): ClassAccessorDecoratorResult<This, Value> {
  const signalOf = (owner: This) => field.get.call(owner) as Signal<Value>;
  return {
    init: (value) => signal(value) as Value,
    get() {
      return signalOf(this).value;
    },
    set(value) {
      signalOf(this).value = value;
    },
  };
}

/** Calls `listener` each time that `read` gives something new. Returns the way to stop. */
export function onChange(read: () => unknown, listener: () => void): () => void {
  let calls = 0;
  return computed(read).subscribe(() => calls++ > 0 && listener());
}
