// Shows the messages. An element is made once, so that a screen reader reads it once.

const NEAR_THE_END_PX = 80;

const PICTURE_RETRIES = 8; // over four minutes

class Transcript {
  #shown = new Map();
  #following = true;
  #scrolledTo = 0;

  constructor(part, api, conversation) {
    Object.assign(this, { part, api, conversation });
    const scroller = part("scroller");
    scroller.onscroll = () => {
      const rest = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
      if (rest < NEAR_THE_END_PX) this.#following = true;
      else if (scroller.scrollTop !== this.#scrolledTo) this.#following = false;
    };
    const resized = new ResizeObserver(() => this.#follow());
    resized.observe(scroller);
    resized.observe(scroller.firstElementChild);
  }

  render() {
    const { waiting, loaded, progress } = this.conversation;
    const log = this.part("log");
    const wanted = new Map(this.#entries());
    for (const [key, node] of this.#shown) {
      if (!wanted.has(key) && this.#shown.delete(key)) node.remove();
    }
    let next = log.firstChild;
    for (const [key, make] of wanted) {
      if (!this.#shown.has(key)) this.#shown.set(key, make());
      const node = this.#shown.get(key);
      if (node === next) next = next.nextSibling;
      else log.insertBefore(node, next);
    }
    // The history is not news, so the log speaks only once that stands.
    if (loaded) setTimeout(() => log.removeAttribute("aria-live"), 100);
    else log.setAttribute("aria-live", "off");

    this.part("typing").hidden = loaded && !waiting;
    this.part("searching").hidden = !progress.searching;
    this.part("searching").textContent = progress.nodes
      ? `Searching: ${progress.nodes.toLocaleString("en")} tried so far`
      : "Searching…";
  }

  /** Each thing to show, in order, as a key and a way to make it. */
  *#entries() {
    const turns = [...this.conversation.turns.values()].sort((a, b) => a.number - b.number);
    for (const [place, turn] of turns.entries()) {
      const said = () => personsMessage(turn.said, turns[place - 1]);
      if (turn.said !== null) yield [`said ${turn.id}`, said];
      yield [`reply ${turn.id}`, () => this.#reply(turn)];
    }
    for (const item of this.conversation.outbox) {
      if (item.text !== null) yield [`said ${item.id}`, () => this.#justSaid(item)];
      if (item.problem) yield [`problem ${item.id}`, () => this.#problem(item)];
    }
  }

  #justSaid(item) {
    this.#following = true;
    return personsMessage(item.text, this.conversation.last);
  }

  #reply(turn) {
    const messages = turn.messages.map((message) => {
      const text = message.html ? [rendered(message.html)] : [];
      const picture = message.image ? [this.#picture(message)] : [];
      const player = message.player ? [this.#player(message.player, picture[0])] : [];
      return element("div", { className: "message bot" }, ...text, ...picture, ...player);
    });
    return element("div", { className: "reply" }, forScreenReaders("howcome:"), ...messages);
  }

  #picture({ image, drawing, alt }) {
    const figure = element("figure", { ariaBusy: "true" });
    const picture = element("img", { alt: alt ?? "A picture of what was just described" });
    const inCharacters = drawing && !alt
      ? element("pre", { tabIndex: 0 }, drawing)
      : element("p", { className: "hint" }, `The picture could not be loaded. ${alt ?? ""}`);
    const load = (failures) =>
      this.api
        .picture(image)
        .then((src) => Object.assign(picture, { src }).decode())
        .then(
          () => figure.replaceChildren(this.#enlargeable(picture)),
          (error) => {
            figure.replaceChildren(inCharacters);
            if (error.passing === false || failures === PICTURE_RETRIES) return;
            setTimeout(() => figure.isConnected && load(failures + 1), 1000 * 2 ** failures);
          },
        )
        .finally(() => figure.removeAttribute("aria-busy"));
    load(0);
    return figure;
  }

  #enlargeable(picture) {
    // An SVG without a size of its own would collapse.
    if (picture.src.startsWith("data:image/svg")) picture.width = picture.naturalWidth;
    const onclick = () => {
      this.part("enlarged").replaceChildren(picture.cloneNode());
      ask(this.part("picture-dialog"));
    };
    return element("button", { type: "button", title: "Enlarge", onclick }, picture);
  }

  /** While it is open, it takes the place of the picture. Its data is fetched only then. */
  #player(address, figure) {
    const body = element("div");
    const details = element("details", { className: "playable" });
    details.append(element("summary", {}, "Play it, or pick a step to ask about"), body);
    details.ontoggle = async () => {
      this.#following = false;
      try {
        if (details.open && !body.querySelector(".player")) {
          const views = await this.api.json("GET", address);
          body.replaceChildren(new Player(views, (text) => this.#ask(text)).element);
        }
        figure.hidden = details.open;
        if (details.open) details.scrollIntoView({ block: "nearest" });
      } catch (error) {
        body.replaceChildren(element("p", { className: "problem" }, reasonOf(error)));
      }
    };
    return details;
  }

  #ask(question) {
    if (!this.conversation.waiting) this.conversation.say(question);
  }

  #problem(item) {
    return element(
      "div",
      { className: "unsent" },
      element("p", { className: "problem" }, item.problem),
      button("Send again", "plain", () => this.conversation.retry(item)),
      button("Discard", "plain", () => this.conversation.discard(item)),
    );
  }

  /** Keeps the end in view, but not at the price of the start of a long reply. */
  #follow() {
    if (!this.#following) return;
    const scroller = this.part("scroller");
    const latest = this.part("log").lastElementChild;
    const start = latest?.matches(".reply") ? latest.offsetTop - 16 : scroller.scrollHeight;
    scroller.scrollTop = Math.max(start, scroller.scrollTop);
    this.#scrolledTo = scroller.scrollTop;
  }
}

/** The title of a button of the turn before is shown as it was on that button. */
function personsMessage(text, turnBefore) {
  const title = buttonsOf(turnBefore).get(text);
  const words = title
    ? rendered(title)
    : element("div", { className: text ? "text" : "text silent" }, text || "No comment");
  return element("div", { className: "message person" }, forScreenReaders("You:"), words);
}
