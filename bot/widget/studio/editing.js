// A topic's points and questions, beside the passages that they come from.

const SECTIONS_OPEN = 12; // a longer topic starts folded
const FOUND_OPEN = 200; // and so do more passages than this that a search has found

const KINDS = {
  "All passages": () => true,
  "Key points": ({ now }) => now.key && !now.dropped,
  "Those with questions": ({ now, questions }) => !now.dropped && Object.keys(questions).length > 0,
};

class Editor {
  #chosen = null; // the names of the passages that a search has found, if there is one

  constructor(topic, sections, onChange) {
    Object.assign(this, { sections, onChange, path: topicPath(topic.name) });
    this.views = sections.map((_, index) => {
      const view = element("details", { open: sections.length <= SECTIONS_OPEN || index === 0 });
      view.ontoggle = () => view.open && view.children.length === 1 && this.#draw(index);
      return view;
    });
    sections.forEach((_, index) => this.#draw(index));
  }

  /** Shows only the passages of a kind that hold a text. One that is then edited stays in view. */
  find(kind, text) {
    const holds = ({ now, questions }) =>
      [now.text, ...Object.values(questions).map(({ prompt }) => prompt)]
        .some((written) => written.toLowerCase().includes(text.trim().toLowerCase()));
    const all = this.sections.flatMap(({ points }) => points);
    const found = all.filter(KINDS[kind]).filter(holds);
    this.#chosen = found.length < all.length ? new Set(found.map(({ name }) => name)) : null;
    this.views.forEach((view, index) => {
      view.open = found.length <= FOUND_OPEN || index === 0;
      this.#draw(index);
    });
    tell(`${counted(found.length, "passage")} found.`);
  }

  #draw(index) {
    const { title, points } = this.sections[index];
    const view = this.views[index];
    const shown = points.filter(({ name }) => this.#chosen?.has(name) ?? true);
    view.hidden = shown.length === 0;
    view.replaceChildren(
      element("summary", {}, `${title} `, element("span", { className: "hint" }, contentsOf(points))),
      ...(view.open ? shown.map((point) => this.#point(point, index)) : []),
    );
  }

  /** Stores a change, draws its section again, and gives the focus back to its point. */
  async #save(index, passage, path, change) {
    await call("PUT", `${this.path}/${path}`, change);
    this.sections = await call("GET", `${this.path}/sections`);
    this.#chosen?.add(passage);
    this.#draw(index);
    this.views[index].querySelector(`[name="${passage}"] button`)?.focus();
    await this.onChange();
    tell("Saved. Learners get it when you publish.");
  }

  #point({ name, now, source, place, questions, html }, index) {
    const save = (change) => this.#save(index, name, `points/${name}`, { ...now, ...change });
    const saveQuestion = (id, change) => this.#save(index, name, `questions/${id}`, change);
    const addPoint = (text, id = newName()) =>
      this.#save(index, id, `points/${id}`, { text, key: true, after: now.after || name });
    const buttons = now.dropped
      ? [action("Restore", () => save({ dropped: false }))]
      : [
          opening("Change", () => pointFields(now.text), ({ text }) => save({ text })),
          action(now.key ? "Unmark" : "Mark as key point", () => save({ key: !now.key })),
          action("Drop", () => save({ dropped: true })),
          opening("Add a question", () => questionFields({}), (values) =>
            saveQuestion(newName(), { ...questionOf(values), passage: name })),
          opening("Add a point", () => pointFields(""), ({ text }) => addPoint(text)),
        ];
    const asked = now.dropped ? [] : Object.entries(questions);
    const made = element("div", { className: `point ${now.key && !now.dropped ? "key" : ""}` },
      element("div", { className: now.dropped ? "dropped" : "" },
        now.key ? element("strong", { className: "mark" }, "Key point") : "",
        rendered(html.text),
        row(...buttons),
        ...asked.map(([id, question]) =>
          questionView(question, html.prompts[id], (change) => saveQuestion(id, change)))),
      element("blockquote", { className: "hint" },
        element("strong", {}, source === null ? "Added by you" : `Source${place && `: ${place}`}`),
        rendered(html.source)));
    made.setAttribute("name", name);
    return made;
  }
}

function contentsOf(points) {
  const kept = points.filter(({ now }) => !now.dropped);
  const questions = kept.flatMap((point) => Object.values(point.questions)).filter(({ dropped }) => !dropped);
  return `${counted(kept.filter(({ now }) => now.key).length, "key point")}, ${counted(questions.length, "question")}`;
}

function questionView(question, promptHtml, store) {
  const save = (change) => store({ ...question, ...change });
  const buttons = question.dropped
    ? [action("Restore question", () => save({ dropped: false }))]
    : [
        opening("Change question", () => questionFields(question), (values) => save(questionOf(values))),
        action("Drop question", () => save({ dropped: true })),
      ];
  const wrong = question.wrong.length ? `\nWrong: ${question.wrong.join("; ")}` : "";
  return element("div", { className: `question ${question.dropped ? "dropped" : ""}` },
    rendered(promptHtml),
    hint(`Answer: ${question.answer}${wrong}`),
    row(...buttons));
}

/** A button that shows a form in place of its row. */
function opening(title, fields, submit) {
  const opener = button(title, "", () => {
    const buttons = opener.parentElement;
    const cancel = button("Cancel", "", () => {
      made.replaceWith(buttons);
      opener.focus();
    });
    const made = form(fields(), "Save", submit, cancel);
    buttons.replaceWith(made);
    made.elements[0].focus();
  });
  return opener;
}

function pointFields(value) {
  return [field("Text", "textarea", { name: "text", value, rows: 3, required: true })];
}

function questionFields({ prompt = "", answer = "", wrong = [] }) {
  return [
    field("Question", "textarea", { name: "prompt", value: prompt, required: true }),
    field("Right answer", "textarea", { name: "answer", value: answer, rows: 1, required: true }),
    field("For multiple choice, wrong answers, one to a line", "textarea", { name: "wrong", value: wrong.join("\n") }),
  ];
}

function questionOf({ prompt, answer, wrong }) {
  return { prompt, answer, wrong: lines(wrong) };
}

function newName() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(16).padStart(16, "0");
}

async function editView(topic, onChange) {
  const sections = await call("GET", `${topicPath(topic.name)}/sections`);
  const warnings = warningsOn(topic.name).value ?? [];
  const listed = element("details", { className: "warnings" },
    element("summary", {}, `${counted(warnings.length, "warning")} from reading`),
    element("ul", {}, ...warnings.map((warning) => element("li", {}, warning))));
  const editor = new Editor(topic, sections, onChange);
  const kind = field("Show", "select");
  const text = field("Containing", "input", { type: "search" });
  kind.lastChild.append(...Object.keys(KINDS).map((title) => new Option(title)));
  const search = row(kind, text);
  search.oninput = () => editor.find(kind.lastChild.value, text.lastChild.value);
  return [
    warnings.length ? listed : "",
    hint("The lesson teaches the key points. The other passages help to explain them, and answer questions."),
    search,
    ...editor.views,
  ];
}
