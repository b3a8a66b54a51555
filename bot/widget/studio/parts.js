// What the studio's views are made of. Whatever a person or a file wrote goes in as text.

const BASE = new URL(".", location.href).href.slice(0, -1);
const api = new Api(BASE, takeInvitation());

// The studio keeps its own copy of the token. So an owner who tries a learner's link stays signed in.
const chatToken = api.token;
api.token = new Saved("localStorage", `howcome studio token ${BASE}`);
api.token.value ??= chatToken.value;

function chatAsOwner() {
  if (api.token.value) chatToken.value = api.token.value;
}

function call(method, path, body) {
  return api.json(method, `/api/studio${path}`, body);
}

function topicPath(name) {
  return `/topics/${encodeURIComponent(name)}`;
}

function tell(status, problem = "") {
  document.getElementById("status").textContent = status;
  document.getElementById("problem").textContent = problem;
}

/** A handler that runs once at a time, and shows what went wrong. */
function guarded(work) {
  let isRunning = false;
  return async (event) => {
    event?.preventDefault();
    if (isRunning) return;
    isRunning = true;
    tell("");
    try {
      await work(event);
    } catch (error) {
      tell("", reasonOf(error));
    } finally {
      isRunning = false;
    }
  };
}

function action(title, work, className = "") {
  return button(title, className, guarded(work));
}

function hint(...children) {
  return element("p", { className: "hint" }, ...children);
}

function row(...children) {
  return element("div", { className: "row" }, ...children);
}

function link(title, href) {
  return element("a", { href }, title);
}

function field(label, tag, properties) {
  return element("label", {}, element("span", {}, label), element(tag, properties));
}

function checkbox(label, name, checked) {
  return element("label", {}, element("input", { type: "checkbox", name, checked }), label);
}

function copyable(label, value) {
  const made = field(label, "input", { value, readOnly: true, onfocus: ({ target }) => target.select() });
  const copy = button("Copy", "", () => {
    made.control.select();
    // `navigator.clipboard` is missing on pages without HTTPS.
    if (document.execCommand("copy")) tell("Copied.");
  });
  return element("div", { className: "copyable" }, made, copy);
}

/** `submit` is given the values by their fields' names. After an error they stay in the form. */
function form(fields, title, submit, ...otherButtons) {
  const buttons = row(element("button", { className: "main" }, title), ...otherButtons);
  const made = element("form", {}, ...fields, buttons);
  made.onsubmit = guarded(() => submit(Object.fromEntries(new FormData(made))));
  return made;
}

function table(caption, headings, rows) {
  const head = element("tr", {}, ...headings.map((title) => element("th", { scope: "col" }, title)));
  const body = element("tbody");
  for (const cells of rows) {
    body.append(element("tr", {}, ...cells.map((cell) => element("td", {}, cell ?? ""))));
  }
  const made = element("table", {}, element("caption", {}, caption), element("thead", {}, head), body);
  // It may scroll sideways, so the keyboard must be able to reach it.
  return element("div", { className: "table", tabIndex: 0, role: "region", ariaLabel: caption }, made);
}

function lines(text) {
  return text.split("\n").map((line) => line.trim()).filter(Boolean);
}

function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
