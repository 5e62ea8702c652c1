/** @template {Record<string, any>} Events What each event's listeners are given. */
export class Emitter {
  /** @type {Map<keyof Events, Set<(detail: any) => void>>} */
  #listeners = new Map();

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(detail: Events[Name]) => void} listener
   * @returns {() => void} Removes the listener.
   */
  on(name, listener) {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  /**
   * Waits for any of these events.
   * @param {(keyof Events)[]} names
   * @returns {Promise<void>}
   */
  next(...names) {
    return new Promise((resolve) => {
      const heard = () => resolve(removers.forEach((remove) => remove()));
      const removers = names.map((name) => this.on(name, heard));
    });
  }

  /**
   * What a listener throws is uncaught, but stops neither the others nor the emitter.
   * @protected
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Events[Name]} detail
   * @returns {boolean} Whether anyone listens.
   */
  emit(name, detail) {
    const listeners = [...(this.#listeners.get(name) ?? [])];
    for (const listener of listeners) {
      try {
        listener(detail);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
    return listeners.length > 0;
  }
}
