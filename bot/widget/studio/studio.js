// A topic's frame and its sharing, and the choice of a view by the address.

const TABS = {
  edit: ["Points and questions", editView],
  share: ["Share", shareView],
  results: ["Assign and results", resultsView],
};

function lessonLink(name) {
  return `${BASE}/#topic=${encodeURIComponent(name)}`;
}

function shareView(topic, onChange) {
  const path = topicPath(topic.name);
  const save = async (values) => {
    await call("PUT", `${path}/sharing`, { public: "public" in values, offered: "offered" in values });
    await onChange();
    tell("Saved.");
  };
  const remove = action("Remove this topic", async () => {
    if (!confirm(`Remove ${topic.title}, with your edits? Learners' progress is kept.`)) return;
    await call("DELETE", path);
    location.hash = "";
  });
  const removal = topic.bundled ? [] : [element("h2", {}, "Remove"), remove];
  if (!topic.published) return [hint("Publish the topic first."), ...removal];
  const choices = [
    checkbox("Anyone may see it, also without an invitation", "public", topic.public),
    checkbox("Offer it in the greeting", "offered", topic.offered),
  ];
  return [
    form(choices, "Save", save),
    element("h2", {}, "Open it from elsewhere"),
    copyable("A link that opens its lesson", lessonLink(topic.name)),
    copyable("A tag for a page of yours", `<script src="${BASE}/widget.js" data-topic="${topic.name}"></script>`),
    hint("That page's origin must be in HOWCOME_WEB_ORIGINS."),
    ...removal,
  ];
}

/** What publishing would change for learners. It starts open if an edit would be lost. */
function changesView({ lost_edits, changed_points, new_points, removed_points, new_questions }) {
  const reworded = changed_points.map(({ before, after }) => `${after} (Before: ${before})`);
  const lists = Object.entries({
    "Your edits that are lost, since their passages have changed": lost_edits,
    "Changed key points": reworded,
    "New key points": new_points,
    "Removed key points": removed_points,
    "New questions": new_questions,
  }).filter(([, texts]) => texts.length);
  if (!lists.length) return "";
  const lost = lost_edits.length ? `: ${counted(lost_edits.length, "edit")} lost` : "";
  return element("details", { className: "warnings", open: Boolean(lost) },
    element("summary", {}, `What publishing changes${lost}`),
    ...lists.flatMap(([title, texts]) =>
      [element("p", {}, title), element("ul", {}, ...texts.map((text) => element("li", {}, text)))]));
}

async function topicView(tab, name) {
  const path = topicPath(name);
  const state = element("div", { className: "row state" });
  const changes = element("div");
  const publish = action("Publish", async () => {
    tell("Publishing…");
    const signal = new AbortController().signal; // a long document may take minutes
    await api.call(`/api/studio${path}/publication`, { method: "POST", signal });
    await show();
    tell("Published.");
  }, "main");
  const refresh = async () => {
    const topic = await call("GET", path);
    state.replaceChildren(
      hint(stateOf(topic)),
      topic.has_changes ? publish : "",
      topic.published ? Object.assign(link("Try the lesson", lessonLink(name)), { onclick: chatAsOwner }) : "",
    );
    const isNewEdition = topic.published && topic.has_changes;
    changes.replaceChildren(isNewEdition ? changesView(await call("GET", `${path}/changes`)) : "");
    return topic;
  };
  const topic = await refresh();
  const tabs = Object.entries(TABS).map(([key, [title]]) =>
    Object.assign(link(title, `#${key}/${encodeURIComponent(name)}`), { ariaCurrent: key === tab ? "page" : null }));
  return [
    element("h1", {}, topic.title),
    state,
    changes,
    element("nav", { ariaLabel: "Topic" }, ...tabs),
    ...(await TABS[tab][1](topic, refresh)),
  ];
}

function viewAt(hash) {
  const [tab, name] = hash.slice(1).split("/");
  if (Object.hasOwn(TABS, tab) && name) return topicView(tab, decodeURIComponent(name));
  return tab === "people" ? peopleView() : topicsView();
}

async function show() {
  const { hash } = location;
  const { isArriving } = api;
  let parts;
  try {
    parts = await viewAt(hash);
    if (isArriving) chatAsOwner();
  } catch (error) {
    if (error.status === 403) api.token.value = null; // it is not the owner's
    parts = [element("h1", {}, "Studio"), element("p", {}, api.problem || reasonOf(error))];
  }
  if (hash !== location.hash) return; // a later view is on its way
  tell("");
  document.querySelector("main").replaceChildren(...parts);
  document.title = `${parts[0].textContent} · howcome studio`;
  Object.assign(parts[0], { tabIndex: -1 }).focus();
}

document.getElementById("chat").onclick = chatAsOwner;
addEventListener("hashchange", () => (location.hash.startsWith("#invitation=") ? location.reload() : show()));
show();
