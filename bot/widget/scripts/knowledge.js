// "What I think you know": topics, blocks and facts, each of which the person can correct.

const STANDINGS = {
  shown: "answered right",
  self_graded: "right by your own account",
  missed: "missed",
  untested: "told but not tested",
  presumed: "left out as known",
  to_come: "to come",
};
const TRAITS = ["expertise", "attentiveness", "cooperation"];

class KnowledgePanel {
  #turn = null; // the one after which it was last fetched
  #requests = Promise.resolve();
  #waiting = 0;
  #opened = new Map(); // by the person's own choice

  constructor(part, api, conversation) {
    Object.assign(this, { part, api, conversation });
    part("export").onclick = () => this.attempt(() => this.#export());
    // A tick is no turn, so the server's stream does not tell the person's other tabs of it.
    this.otherTabs = new BroadcastChannel(`howcome knowledge ${api.base}`);
    this.otherTabs.onmessage = () => {
      this.#turn = null;
      this.render();
    };
  }

  render() {
    const { last, loaded } = this.conversation;
    if (this.part("knowledge").hidden || !loaded || last === this.#turn) return;
    this.#turn = last;
    this.#request("GET");
  }

  async attempt(action) {
    try {
      await action();
      this.part("knowledge-problem").textContent = "";
      return true;
    } catch (error) {
      this.part("knowledge-problem").textContent = `That didn't work. ${reasonOf(error)}`;
      return false;
    }
  }

  /** One at a time, and only the last is shown, so that a tick never jumps back. */
  #request(method, body) {
    this.#waiting++;
    return (this.#requests = this.#requests.then(async () => {
      let overview;
      await this.attempt(async () => {
        overview = await this.api.json(method, "/api/knowledge", body);
      });
      if (--this.#waiting === 0 && overview) this.#show(overview);
      if (!overview) this.#turn = null; // to be fetched again at the next change
      return Boolean(overview);
    }));
  }

  async #export() {
    const everything = await this.api.json("GET", "/api/knowledge/export");
    const file = new Blob([JSON.stringify(everything, null, 2)], { type: "application/json" });
    const href = URL.createObjectURL(file);
    element("a", { href, download: "howcome.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  #show(overview) {
    const { topics } = overview;
    const focused = this.part("topics").querySelector(":focus")?.id;
    this.part("topics").replaceChildren(...topics.map((topic) => this.#topic(topic)));
    if (focused) this.part(focused)?.focus({ preventScroll: true });
    this.part("knowledge-hint").textContent = topics.length
      ? "Tick what you know, and I'll leave it out. Untick it, and I'll come back to it."
      : "Nothing yet. Once we start a lesson, its facts appear here, and you can correct me.";
    this.part("traits").hidden = !topics.length;
    for (const trait of TRAITS) this.part(trait).value = overview[trait];
  }

  #topic(topic) {
    const { title, covered, total } = topic;
    const heading = { className: "title", role: "heading", ariaLevel: "3" };
    const inHand = this.#blockInHand(topic.blocks);
    return element(
      "div",
      { className: "topic" },
      element("p", heading, titleOf(topic), count(topic)),
      element("progress", { max: total, value: covered, ariaLabel: `${title}: covered` }),
      this.#standing(topic),
      ...topic.blocks.map((block) => this.#block(topic, block, block === inHand)),
    );
  }

  #standing({ counts, due, next_review }) {
    const named = Object.entries(STANDINGS).filter(([standing]) => counts[standing]);
    const parts = [`${named.map(([standing, words]) => `${counts[standing]} ${words}`).join(", ")}.`];
    if (due) {
      const review = element("button", { type: "button", className: "review" }, `Review ${due} due`);
      review.onclick = () => this.conversation.say("Review");
      parts.push(" ", review);
    } else if (next_review) {
      const day = { month: "short", day: "numeric", timeZone: "UTC" };
      parts.push(` Next review: ${new Date(next_review).toLocaleDateString("en", day)}.`);
    }
    return element("p", { className: "standing" }, ...parts);
  }

  /** The only one, or the one with the fact that was taught last. */
  #blockInHand(blocks) {
    const moves = [...this.conversation.turns.values()].flatMap((turn) => turn.moves);
    const holdsLast = ({ facts }) => facts.some(({ id }) => id === moves.at(-1)?.fact);
    return blocks.length === 1 ? blocks[0] : blocks.find(holdsLast);
  }

  #block(topic, block, isInHand) {
    const id = `block ${topic.id} ${block.id}`;
    const summary = element("summary", { id }, titleOf(block), count(block));
    const facts = element("ul", {}, ...block.facts.map((fact) => this.#fact(topic, fact)));
    const details = element("details", { open: this.#opened.get(id) ?? isInHand }, summary, facts);
    summary.onclick = () => void this.#opened.set(id, !details.open);
    return details;
  }

  #fact(topic, fact) {
    const id = `fact ${topic.id} ${fact.id}`;
    const box = element("input", { id, type: "checkbox", checked: fact.state === "understood" });
    box.onchange = async () => {
      const correction = { topic: topic.id, fact: fact.id, known: box.checked };
      if (await this.#request("PATCH", correction)) this.otherTabs.postMessage("changed");
      else box.checked = !correction.known;
    };
    const words = STANDINGS[fact.standing] + (fact.due ? " · due for review" : "");
    const state = element("span", { className: "state" }, words);
    const label = element("label", {}, box, rendered(fact.html), state);
    return element("li", { className: `${fact.state} ${fact.standing}` }, label);
  }
}

function titleOf({ title_html }) {
  return element("span", { innerHTML: title_html });
}

function count({ covered, total }) {
  const className = covered === total ? "count complete" : "count";
  return element("span", { className }, ` ${covered} of ${total}`);
}
