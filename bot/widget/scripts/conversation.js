// Keeps the conversation in step with the server, over any break in the connection.
//
// Nothing is lost, since a message stays in the outbox until its turn has come back. Nothing is
// doubled, since it is sent again under the same id, and a turn is known by its number.

const MAX_REFUSALS = 5;
const PROXY_ERRORS = [502, 504]; // the server itself was not reached
const MAX_PAUSE_SECONDS = 8;

class Conversation {
  turns = new Map();
  progress = { searching: false };
  loaded = false;
  resets = 0; // how often the person has been forgotten
  problem = ""; // with the stream
  delay = ""; // why the message that is being sent has not got through yet

  #cursor = 0; // the last turn that the history or the stream has given
  #sending = false;
  #connection = null;
  #pauses = new Set();

  constructor(api, onChange) {
    this.api = api;
    this.onChange = onChange;
    this.saved = new Saved("sessionStorage", `howcome outbox ${api.base}`);
    this.outbox = this.saved.value ?? [];
  }

  get waiting() {
    return this.outbox.some((item) => !item.problem);
  }

  get last() {
    return this.turns.get(Math.max(...this.turns.keys()));
  }

  start() {
    addEventListener("online", () => this.#wake());
    // A browser opens only six connections to a server, so a tab in the background holds none.
    document.addEventListener("visibilitychange", () =>
      document.hidden ? this.#connection?.abort() : this.#wake(),
    );
    this.#listen();
  }

  say(text, buttonOf) {
    this.#post({ id: newId(), text, button_of: buttonOf });
  }

  /** For what the person has confirmed already: presses that button if the reply has it. */
  sayAndConfirm(text, confirmation) {
    this.#post({ id: newId(), text, confirmation });
  }

  /** With those that were held back behind it, in their order. */
  retry(item) {
    for (const each of this.outbox.filter((other) => other === item || other.behind === item.id)) {
      this.discard(each);
      this.#post({ ...each, problem: undefined, behind: undefined, button_of: undefined });
    }
  }

  discard(item) {
    this.outbox = this.outbox.filter(({ id }) => id !== item.id);
    this.#changed();
  }

  async forget() {
    await this.api.json("DELETE", "/api/knowledge");
    this.outbox = [];
    this.resets++;
    this.#greet(newId());
  }

  #greet(id) {
    if (!this.waiting) this.#post({ id, text: null });
  }

  #post(item) {
    this.outbox = [...this.outbox.filter(({ id }) => id !== item.id), item];
    this.#changed();
    this.#wake();
    this.#flush();
  }

  async #flush() {
    if (this.#sending || !this.loaded) return;
    this.#sending = true;
    for (let item; (item = this.outbox.find(({ problem }) => !problem)); ) {
      await this.#send(item);
      this.delay = "";
      this.#changed();
    }
    this.#sending = false;
  }

  async #send(item) {
    const path = item.text === null ? "/api/greetings" : "/api/messages";
    for (let failures = 0, refusals = 0; this.outbox.includes(item); failures++) {
      try {
        const turn = await this.api.json("POST", path, item);
        // If the stream was quicker, the turn may even have been deleted since.
        if (this.outbox.includes(item)) this.#take({ ...turn, said: item.text });
        const confirms = turn.messages.some(({ buttons }) => buttons.includes(item.confirmation));
        if (confirms) this.say(item.confirmation, turn.number);
      } catch (error) {
        const isAnswer = error instanceof Refusal && !PROXY_ERRORS.includes(error.status);
        if (isAnswer && (!error.passing || ++refusals === MAX_REFUSALS)) {
          item.problem = error.message;
          // A later message must not overtake one that the server may yet take.
          const later = error.passing ? this.outbox.filter(({ problem }) => !problem) : [];
          for (const each of later) Object.assign(each, { problem: item.problem, behind: item.id });
          return;
        }
        this.delay = `${reasonOf(error)} I'll keep trying.`;
        this.#changed();
        await this.#pause(failures, error.seconds);
      }
    }
  }

  async #listen() {
    for (let failures = 0; ; failures++) {
      let seconds;
      try {
        if (!this.loaded) await this.#load();
        this.#connection = new AbortController();
        const events = document.hidden ? [] : this.api.events(this.#cursor, this.#connection);
        for await (const event of events) {
          if (failures) this.#wake();
          failures = 0;
          this.#hear(event);
        }
      } catch (error) {
        if (error.status === 401) this.#clear({ loaded: false });
        // A single break is mended before anyone would notice.
        if (failures && !document.hidden) this.problem = `${reasonOf(error)} Reconnecting…`;
        seconds = error.seconds;
        this.#changed();
      }
      await this.#pause(failures, seconds);
    }
  }

  async #load() {
    const { isArriving } = this.api;
    const history = await this.api.json("GET", "/api/messages");
    for (const turn of history) this.#take(turn);
    this.#cursor = this.last?.number ?? 0;
    this.loaded = true;
    this.#changed();
    if (!history.length) this.#greet("greeting"); // one id, so that two tabs get one greeting
    else if (isArriving && !this.api.problem) this.#greet(newId()); // it says what is due
    else this.#greetIfNews(history);
    this.#flush();
  }

  /** A topic may have changed since it was passed. That is said once for each edition. */
  async #greetIfNews(history) {
    const visitor = await this.api.json("GET", "/api/visitor").catch(() => null);
    if (visitor?.news && !history.some(({ id }) => id === visitor.news)) this.#greet(visitor.news);
  }

  #hear({ event, data }) {
    this.problem = "";
    if (event === "progress") this.progress = data;
    if (event === "reset") {
      this.#clear({ loaded: true });
      this.resets++;
    }
    if (event === "turn") {
      this.#cursor = data.number;
      this.#take(data);
    }
    this.#changed();
  }

  #take(turn) {
    if (!this.turns.has(turn.number)) this.turns.set(turn.number, turn);
    this.outbox = this.outbox.filter(({ id }) => id !== turn.id);
  }

  #clear({ loaded }) {
    this.turns.clear();
    this.#cursor = 0;
    this.loaded = loaded;
  }

  #changed() {
    this.saved.value = this.outbox;
    this.onChange();
  }

  /** Longer after each failure, and uneven, so that not everyone comes back at once. */
  #pause(failures, atLeastSeconds = 0) {
    const seconds = Math.min(2 ** failures, MAX_PAUSE_SECONDS) * (0.5 + Math.random() / 2);
    return new Promise((resolve) => {
      const end = () => resolve(this.#pauses.delete(end));
      this.#pauses.add(end);
      setTimeout(end, 1000 * Math.max(seconds, atLeastSeconds));
    });
  }

  #wake() {
    for (const end of this.#pauses) end();
  }
}

/** `crypto.randomUUID` is missing on pages without HTTPS. */
function newId() {
  return crypto.getRandomValues(new BigUint64Array(2)).join("-");
}
