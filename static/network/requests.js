// Asks the server for JSON. Each kind of question has one answer pending: a new one drops the last.

export class Asker {
  constructor(base) {
    this.base = base;
    this.pending = new Map();
  }

  drop(name) {
    this.pending.get(name)?.abort();
  }

  // Undefined if the question was dropped.
  async ask(name, ...parameters) {
    this.drop(name);
    const controller = new AbortController();
    this.pending.set(name, controller);
    const query = new URLSearchParams(parameters.flatMap((more) => [...new URLSearchParams(more)]));
    try {
      const response = await fetch(`${this.base}${name}.json?${query}`, {
        signal: controller.signal,
      });
      if (response.redirected) location.reload(); // the sign-in has ended, and the page leads there too
      if (!response.ok) throw new Error(response.statusText);
      return await response.json();
    } catch (error) {
      if (!controller.signal.aborted) throw error;
    }
  }
}
