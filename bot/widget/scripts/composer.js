// The suggested replies, and the box to write in.

class Composer {
  #turn = null;
  #resets = 0;

  constructor(part, conversation) {
    Object.assign(this, { part, conversation, box: part("text") });
    this.draft = new Saved("sessionStorage", `howcome draft ${conversation.api.base}`);
    this.box.value = this.draft.value ?? "";
    this.box.oninput = () => this.#edited();
    this.box.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      if (!event.repeat) this.#send();
    };
    part("composer").onsubmit = (event) => {
      event.preventDefault();
      this.#send();
    };
  }

  render() {
    const group = this.part("suggestions");
    const { last, waiting, resets } = this.conversation;
    if (resets !== this.#resets) {
      this.#resets = resets;
      this.box.value = "";
      this.#edited();
    }
    if (last !== this.#turn) {
      this.#turn = last;
      const hadFocus = group.matches(":focus-within");
      const buttons = [...buttonsOf(last)];
      group.replaceChildren(...buttons.map((each) => this.#suggestion(each, last.number)));
      if (hadFocus) (group.firstChild ?? this.box).focus();
    }
    // Not `disabled`, which would take the focus away.
    for (const each of group.children) each.ariaDisabled = String(waiting);
  }

  #suggestion([title, innerHTML], number) {
    const onclick = () => {
      if (!this.conversation.waiting) this.conversation.say(title, number);
    };
    return element("button", { type: "button", className: "suggestion", innerHTML, onclick });
  }

  get #text() {
    return this.box.value.trim();
  }

  get #excess() {
    return [...this.#text].length - MAX_CHARACTERS;
  }

  /** An empty message is "no feedback", which means nothing before the reply has been read. */
  #send() {
    if (this.#excess > 0 || (!this.#text && this.conversation.waiting)) return;
    this.conversation.say(this.#text);
    this.box.value = "";
    this.#edited();
  }

  #edited() {
    this.draft.value = this.box.value;
    const tooLong = this.#excess > 0;
    const limit = MAX_CHARACTERS.toLocaleString("en");
    this.part("length").textContent = tooLong
      ? `I can take ${limit} characters. Please cut ${this.#excess.toLocaleString("en")}.`
      : "";
    this.box.ariaInvalid = this.part("send").ariaDisabled = String(tooLong);
    this.box.style.height = "auto";
    this.box.style.height = `${this.box.scrollHeight}px`;
  }
}
