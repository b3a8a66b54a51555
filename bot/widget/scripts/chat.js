// Puts the chat on the page, in a shadow tree that the page's styles do not reach.

// A module has no `currentScript`.
const script =
  document.currentScript ?? document.querySelector('script[type="module"][src*="widget.js"]');
const isPage = script.dataset.layout === "page";
// A provider sends people back to this page alone, and another site could not read its token.
const isOwnPage = isPage && new URL(".", script.src).href === location.origin + location.pathname;
const hasRoom = matchMedia("(min-width: 880px)");
const fillsScreen = matchMedia("(max-width: 480px), (max-height: 420px)");
const hasKeyboard = matchMedia("(pointer: fine)");

// A link that differs only after "#" loads no page.
addEventListener("hashchange", () => isLink(location.hash) && location.reload());

function isLink(hash) {
  return hash.startsWith("#invitation=") || (isPage && hash.startsWith("#topic="));
}

class Chat {
  #started = false;
  #read = null; // the last turn that was shown while the chat was open

  constructor(root) {
    const part = (this.part = (id) => root.getElementById(id));
    const base = new URL(".", script.src).href.slice(0, -1);
    const api = new Api(base, takeInvitation() || (isOwnPage && takeCallback(base)));
    const conversation = (this.conversation = new Conversation(api, () => this.#render()));
    this.knowledge = new KnowledgePanel(part, api, conversation);
    this.views = [new Transcript(part, api, conversation), new Composer(part, conversation)];
    this.wasOpen = new Saved("sessionStorage", `howcome open ${api.base}`);

    part("launcher").onclick = () => this.#open({ focus: true });
    part("close").onclick = () => this.#close();
    part("show-knowledge").onclick = () => this.#showKnowledge(part("knowledge").hidden);
    part("start-over").onclick = () => this.#startOver(part("start-over-dialog"));
    part("delete").onclick = () => this.#startOver(part("delete-dialog"));
    part("frame").onkeydown = (event) => {
      if (event.target.closest("dialog")) return;
      if (event.key === "Escape" && !isPage) this.#close();
      if (event.key === "Tab" && !isPage && fillsScreen.matches) this.#keepFocus(event);
    };
    hasRoom.onchange = () => this.#showKnowledge(isPage && hasRoom.matches);

    this.#showKnowledge(isPage && hasRoom.matches);
    if (isPage || this.wasOpen.value || api.isArriving) this.#open({ focus: isPage });
  }

  /** Nothing is asked of the server until the chat is first opened. */
  #open({ focus }) {
    this.#show(true);
    if (focus) this.part(hasKeyboard.matches ? "text" : "scroller").focus();
    if (!this.#started) this.#start();
    this.#started = true;
  }

  #start() {
    const { conversation } = this;
    const linked = isPage && takeTopic();
    // A tag opens its topic once in a tab, so that a reload does not break into the lesson.
    const opened = new Saved("sessionStorage", `howcome topic ${conversation.api.base}`);
    const topic = linked || (opened.value !== script.dataset.topic && script.dataset.topic);
    opened.value = script.dataset.topic ?? null;
    if (isOwnPage) this.account = new AccountControl(this.part, conversation.api, topic, () => this.#render());
    conversation.start();
    if (topic) conversation.say(`Explain ${topic}`);
  }

  #close() {
    this.#show(false);
    this.part("launcher").focus();
  }

  /** While the chat covers the page, Tab goes round within it. */
  #keepFocus(event) {
    const stops = [...this.part("frame").querySelectorAll("button, textarea, input, summary, a, [tabindex]")]
      .filter((each) => each.tabIndex >= 0 && each.checkVisibility());
    const [edge, other] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
    if (event.target !== edge) return;
    event.preventDefault();
    other.focus();
  }

  #show(open) {
    if (!isPage) this.wasOpen.value = open;
    this.part("frame").hidden = !open;
    this.part("launcher").hidden = open;
    this.#render();
  }

  #showKnowledge(shown) {
    this.part("knowledge").hidden = !shown;
    this.part("show-knowledge").ariaExpanded = String(shown);
    this.part("frame").classList.toggle("with-knowledge", shown);
    this.#render();
  }

  async #startOver(dialog) {
    const choice = await ask(dialog);
    if (!choice) return;
    if (!hasRoom.matches) this.#showKnowledge(false);
    if (choice === "lesson") this.conversation.sayAndConfirm("Start over", "Yes, start over");
    else if (!(await this.knowledge.attempt(() => this.conversation.forget()))) {
      this.#showKnowledge(true); // which says what went wrong
    }
  }

  #render() {
    const { last, problem, delay } = this.conversation;
    for (const view of [...this.views, this.knowledge]) view.render();
    this.account?.render(this.conversation.loaded);
    const notice = this.part("notice");
    const trouble = delay || problem || this.conversation.api.problem;
    if (notice.textContent !== trouble) notice.textContent = trouble;

    if (!this.part("frame").hidden) this.#read = last;
    const unread = Boolean(last) && last !== this.#read;
    this.part("launcher").classList.toggle("unread", unread);
    this.part("launcher").ariaLabel = unread ? "Open the chat: new message" : "Open the chat";
  }
}

/** The topic that the page's link names, which is then taken out of the address bar. */
function takeTopic() {
  const topic = new URLSearchParams(location.hash.slice(1)).get("topic");
  if (topic) history.replaceState(history.state, "", location.pathname + location.search);
  return topic;
}

/** Stays on the page, also when the page replaces its body to navigate. */
function float(host, whole) {
  // The top layer lies above any z-index, and outside any transform of the page's.
  whole.popover = "manual";
  const attach = () => {
    if (host.isConnected || !document.body) return;
    document.body.append(host);
    whole.showPopover();
  };
  attach();
  new MutationObserver(attach).observe(document.documentElement, { childList: true, subtree: true });
}

function mount() {
  if (document.querySelector("howcome-chat")) return;
  const host = document.createElement("howcome-chat");
  const root = host.attachShadow({ mode: "open" });
  // Unlike a <style> element, this is allowed under a strict Content-Security-Policy.
  root.adoptedStyleSheets = [new CSSStyleSheet()];
  root.adoptedStyleSheets[0].replaceSync(STYLES);
  root.innerHTML = MARKUP;
  const whole = root.firstElementChild;
  whole.classList.add(isPage ? "page" : "floating");
  whole.dataset.theme = script.dataset.theme ?? "auto";

  if (isPage) {
    (document.body.contains(script) ? script.parentElement : document.body).append(host);
    root.getElementById("title").ariaLevel = "1";
    whole.popover = "manual";
    whole.showPopover();
  } else float(host, whole);
  // The page cannot see that someone is typing here, and would take keys for its shortcuts.
  for (const type of ["keydown", "keyup", "keypress"]) {
    root.addEventListener(type, (event) => event.stopPropagation());
  }
  new Chat(root);
}

if (document.body) mount();
else document.addEventListener("DOMContentLoaded", mount);
