// Making elements. A string among the children stays text; only the server makes HTML.

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function button(title, className, onclick) {
  return element("button", { type: "button", className, onclick }, title);
}

/** For HTML that the server has made from Markdown, and for nothing else. */
function rendered(html) {
  const made = element("div", { className: "text", innerHTML: html });
  // These may scroll sideways, so the keyboard must be able to reach them.
  for (const wide of made.querySelectorAll("pre, table, math[display]")) wide.tabIndex = 0;
  return made;
}

/** Each title of a turn's buttons, with the HTML that shows it. */
function buttonsOf(turn) {
  const pairs = ({ buttons, buttons_html }) => buttons.map((title, n) => [title, buttons_html[n]]);
  return new Map(turn?.messages.flatMap(pairs));
}

function forScreenReaders(text) {
  return element("span", { className: "unseen" }, text);
}

/** Shows a dialog, and gives the value of the button that closed it; "" for Escape. */
function ask(dialog) {
  dialog.returnValue = "";
  dialog.onclick = ({ target }) => target.matches("button") && dialog.close(target.value);
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}
