// Letting people in, assigning a topic to them, and their results.

const namesField = () =>
  field("Names, one to a line", "textarea", { name: "names", rows: 3, required: true });

function invitationLinks(codes) {
  const links = Object.entries(codes).filter(([, code]) => code).map(([name, code]) =>
    copyable(`Link for ${name}`, `${BASE}/#invitation=${code}`));
  const signingIn = Object.values(codes).includes(null)
    ? [copyable("Those with an address of your organisation sign in here", `${BASE}/`)]
    : [];
  const advice = "Send each person their link. It works once, within 14 days, and is shown only now. Under People you can make a new one.";
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const warning = " These links work only on this machine. For others, set HOWCOME_WEB_URL and open the studio there.";
  return [...signingIn, ...(links.length ? [hint(advice, isLocal ? warning : ""), ...links] : [])];
}

/** They are shown only once, so they are brought into view. */
function showLinks(place, codes) {
  const shown = element("div", {}, ...invitationLinks(codes));
  place.append(shown);
  shown.querySelector("input")?.focus();
  shown.scrollIntoView({ block: "nearest" });
}

async function peopleView() {
  const [links, list] = [element("div"), element("div")];
  const revoke = (name) =>
    action("Revoke", async () => {
      if (!confirm(`Shut ${name} out? Their progress is kept.`)) return;
      await call("POST", "/revocations", { names: [name] });
      await refresh();
      list.firstChild.focus();
    });
  const refresh = async () => {
    const rows = (await call("GET", "/people")).map(({ name, identities }) =>
      [name, identities ? "let in" : "invited", row(action("New link", () => invite({ names: name })), revoke(name))]);
    list.replaceChildren(table("People", ["Name", "Status", "Access"], rows));
  };
  await refresh();
  const invite = async ({ names }) => {
    const codes = await call("POST", "/invitations", { names: lines(names) });
    await refresh();
    showLinks(links, codes);
  };
  return [
    element("h1", {}, "People"),
    hint("Those whom you let in see all private topics. Invite a person again for each further device."),
    form([namesField()], "Invite", invite),
    links,
    list,
  ];
}

async function resultsView(topic) {
  if (!topic.published) return [hint("Publish the topic first.")];
  const path = topicPath(topic.name);
  const [links, tables, missed] = [element("div"), element("div"), element("div")];
  const unassign = (name) =>
    action("Unassign", async () => {
      await call("POST", `${path}/withdrawals`, { names: [name] });
      await refresh();
      tables.querySelector(".table")?.focus();
    });
  const refresh = async () => {
    const results = await call("GET", `${path}/results`);
    tables.replaceChildren(...peopleResults(results, unassign));
    missed.replaceChildren(questionResults(results));
    return results;
  };
  const terms = usualTerms(await refresh());
  const assign = async ({ names, due, mark }) => {
    const assignment = { names: lines(names), due: due || null, pass_mark: Number(mark) };
    const codes = await call("POST", `${path}/assignments`, assignment);
    await refresh();
    showLinks(links, codes);
    tell("Assigned.");
  };
  const fields = [
    namesField(),
    row(
      field("Due date", "input", { name: "due", type: "date", value: terms.due ?? "" }),
      field("Pass mark, in percent", "input", { name: "mark", type: "number", min: 1, max: 100, value: terms.pass_mark, required: true })),
  ];
  return [tables, element("h2", {}, "Assign it"), form(fields, "Assign", assign), links, missed];
}

/** The pass mark and the due date that most people have been given. */
function usualTerms({ people }) {
  const groups = {};
  for (const person of people) (groups[`${person.pass_mark} ${person.due}`] ??= []).push(person);
  const [largest] = Object.values(groups).sort((one, other) => other.length - one.length);
  return largest?.[0] ?? { pass_mark: 80, due: null };
}

function peopleResults({ topic, edition, people }, unassign) {
  if (!people.length) return [hint("Nobody has this topic assigned yet.")];
  const passed = people.filter(({ status }) => status === "passed").length;
  const download = (title, part) =>
    action(title, async () => {
      const response = await api.call(`/api/studio${topicPath(topic)}/results?csv=${part}`);
      const href = URL.createObjectURL(await response.blob());
      element("a", { href, download: `${topic}-${part}.csv` }).click();
    });
  const personRow = (person) => [
    person.name,
    element("span", { className: person.failed_update === null ? person.status : "failed" }, statusOf(person)),
    person.score === null ? "" : `${person.score}%`,
    person.gain === null ? "" : `${person.gain > 0 ? "+" : ""}${person.gain}`,
    element("time", {}, person.date ?? ""),
    person.edition,
    `${person.pass_mark}%`,
    element("time", {}, person.due ?? ""),
    unassign(person.name),
  ];
  return [
    element("p", {}, `${passed} of ${people.length} have passed. Learners now get edition ${edition}.`),
    table("People", ["Name", "Status", "Score", "Gain", "Date", "Edition", "Pass mark", "Due", "Assignment"], people.map(personRow)),
    row(download("People as CSV", "people"), download("Questions as CSV", "questions")),
  ];
}

function questionResults({ questions }) {
  const questionRow = ({ prompt, answer, asked, missed, current }) =>
    [current ? prompt : `${prompt} (earlier edition)`, answer, `${missed} of ${asked}`];
  const headings = ["Question", "Answer", "Missed by"];
  return questions.length ? table("Questions, the most missed first", headings, questions.map(questionRow)) : "";
}

function statusOf({ status, overdue, changed, failed_update, unjudged }) {
  const marks = [
    overdue && "overdue",
    changed && `${counted(changed, "question")} changed since`,
    failed_update !== null && `failed the test on the changes with ${failed_update}%`,
    unjudged && `${counted(unjudged, "answer")} could not be judged`,
  ];
  return [status.replace("_", " "), ...marks].filter(Boolean).join(", ");
}
