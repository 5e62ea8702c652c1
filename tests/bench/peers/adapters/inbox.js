/** Where a table waits for the messages that its last request should cause. */
export class Inbox {
  #missing = 0;
  #resolve;

  /** Resolves to the last of the next `count` messages. */
  expect(count) {
    this.#missing = count;
    return new Promise((resolve) => {
      this.#resolve = resolve;
    });
  }

  deliver(message) {
    if (this.#missing === 0) throw new Error(`unexpected message: ${JSON.stringify(message)}`);
    if (--this.#missing === 0) this.#resolve(message);
  }
}
