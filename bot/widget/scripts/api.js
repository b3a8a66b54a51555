// The HTTP API, under an identity that the browser keeps.

const ANSWER_MS = 90_000;
const SILENCE_MS = 45_000; // an idle stream is pinged every 15 s

/** A value in the browser's storage, or in memory where that is forbidden. */
class Saved {
  #value = null;

  constructor(storage, key) {
    this.storage = storage;
    this.key = key;
  }

  get value() {
    try {
      return JSON.parse(window[this.storage].getItem(this.key)) ?? this.#value;
    } catch {
      return this.#value;
    }
  }

  set value(value) {
    this.#value = value;
    try {
      window[this.storage].setItem(this.key, JSON.stringify(value));
    } catch {
      // It lasts until the page is left.
    }
  }
}

/** The server has answered, but with an error. Any other error means that it was not reached. */
class Refusal extends Error {
  static async of(response) {
    const { detail } = await response.json().catch(() => ({}));
    return Object.assign(new Refusal(detail ?? "The server is not available just now."), {
      status: response.status,
      passing: response.status >= 500 || response.status === 429,
      seconds: Number(response.headers.get("Retry-After")),
    });
  }
}

function reasonOf(error) {
  return error instanceof Refusal ? error.message : "I can't reach the server just now.";
}

class Api {
  #issuing = null;
  #arrival;
  problem; // with signing in

  /** An `arrival` has the `path` and `body` of a request that signs someone in, or a `problem`. */
  constructor(base, arrival) {
    this.base = base;
    this.token = new Saved("localStorage", `howcome token ${base}`);
    this.#arrival = arrival?.path && arrival;
    this.problem = arrival?.problem ?? "";
  }

  get isArriving() {
    return Boolean(this.#arrival);
  }

  async json(method, path, body) {
    const headers = body && { "Content-Type": "application/json" };
    const response = await this.call(path, { method, headers, body: JSON.stringify(body) });
    return response.status === 204 ? null : response.json();
  }

  /** As a data URL. Under a blob URL, an SVG file's script could run as part of this page. */
  async picture(path) {
    const blob = await (await this.call(path)).blob();
    return new Promise((resolve, onerror) => {
      const reader = Object.assign(new FileReader(), { onerror });
      reader.onload = () => resolve(reader.result);
      reader.readAsDataURL(blob);
    });
  }

  /** Until the stream ends or `connection` is aborted. EventSource could not send the token. */
  async *events(after, connection) {
    let watchdog;
    const expectMore = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => connection.abort(), SILENCE_MS);
    };
    try {
      expectMore();
      const options = { headers: { "Last-Event-ID": after }, signal: connection.signal };
      const response = await this.call("/api/events?replies=true", options);
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let unfinished = "";
      for (let read; !(read = await reader.read()).done; expectMore()) {
        const blocks = (unfinished + read.value).split("\n\n");
        unfinished = blocks.pop();
        yield* blocks.map(parsedEvent).filter(({ event }) => event);
      }
    } finally {
      clearTimeout(watchdog);
      connection.abort();
    }
  }

  async call(path, options = {}) {
    if (this.#arrival) await this.#signIn();
    const token = this.token.value ?? (await this.#newToken("/api/visitors"));
    const headers = { ...options.headers, Authorization: `Bearer ${token}` };
    try {
      return await this.#fetch(path, { ...options, headers });
    } catch (error) {
      if (error.status !== 401) throw error;
      // The token has ended, or the server has another database. The next try is made as a new visitor.
      if (this.token.value === token) this.token.value = null;
      throw Object.assign(error, { passing: true });
    }
  }

  /** The token that the browser has goes along, so that its progress is kept. */
  async #signIn() {
    const headers = { "Content-Type": "application/json" };
    if (this.token.value) headers.Authorization = `Bearer ${this.token.value}`;
    try {
      await this.#newToken(this.#arrival.path, { headers, body: JSON.stringify(this.#arrival.body) });
    } catch (error) {
      if (!(error instanceof Refusal) || error.passing) throw error;
      this.problem = error.message;
    }
    this.#arrival = null;
  }

  #newToken(path, options) {
    return (this.#issuing ??= this.#fetch(path, { ...options, method: "POST" })
      .then(async (response) => (this.token.value = (await response.json()).token))
      .finally(() => (this.#issuing = null)));
  }

  async #fetch(path, options) {
    const signal = options.signal ?? AbortSignal.timeout(ANSWER_MS);
    const response = await fetch(this.base + path, { ...options, signal, credentials: "omit" });
    if (!response.ok) throw await Refusal.of(response);
    return response;
  }
}

function parsedEvent(block) {
  const lines = block.split("\n").map((line) => line.split(/: (.*)/s, 2));
  const { event, data = "null" } = Object.fromEntries(lines);
  return { event, data: JSON.parse(data) };
}

/** The arrival by an invitation's link, whose code is then taken out of the address bar. */
function takeInvitation() {
  const code = /^#invitation=([\w-]+)$/.exec(location.hash)?.[1];
  if (code) history.replaceState(history.state, "", location.pathname + location.search);
  return code && { path: "/api/visitors", body: { invitation: code } };
}
