// The list of topics, and the place to drop a file or a folder.

const PIECE_BYTES = 2 ** 19; // less than a proxy lets through by default
const MAX_UPLOAD_BYTES = 256 * 2 ** 20;
const POLL_MS = 300;

const warningsOn = (name) => new Saved("sessionStorage", `howcome warnings ${BASE} ${name}`);

async function topicsView() {
  const topics = await call("GET", "/topics");
  const item = (topic) =>
    element("li", { className: "row" },
      link(topic.title, `#edit/${encodeURIComponent(topic.name)}`),
      element("span", { className: "hint" }, stateOf(topic)));
  return [
    element("h1", {}, "Topics"),
    dropZone(),
    element("ul", { className: "list" }, ...topics.map(item)),
  ];
}

function stateOf({ published, has_changes, bundled, offered, public: isPublic }) {
  if (!published) return "draft";
  const marks = [bundled && "bundled", offered && "in the greeting", has_changes && "unpublished changes"];
  return [isPublic ? "public" : "private", ...marks].filter(Boolean).join(", ");
}

function dropZone() {
  const name = field("Name, if not the file's. A new edition takes the name of the old one.", "input", { maxLength: 100 });
  const send = (files) => upload(files, name.isConnected ? name.control.value : "");
  const onchange = guarded(({ target }) => {
    const files = [...target.files].map((file) => [file.webkitRelativePath || file.name, file]);
    target.value = "";
    return send(files);
  });
  document.body.ondragover = (event) => event.preventDefault();
  document.body.ondrop = guarded(async ({ dataTransfer }) => {
    const entries = [...dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    await send((await Promise.all(entries.map(filesIn))).flat());
  });
  return element("section", { className: "drop" },
    element("h2", {}, "Drop a file or a folder here"),
    hint("PDF, Word, PowerPoint, HTML, Markdown, a deck or a table, up to 256 MB. Nobody else sees it until you publish it."),
    name,
    field("Choose a file", "input", { type: "file", onchange }),
    field("Choose a folder", "input", { type: "file", webkitdirectory: true, onchange }));
}

/** Each file of a dropped entry, with its path. */
async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise(entry.file.bind(entry))]];
  const reader = entry.createReader();
  const files = [];
  for (let batch; (batch = await new Promise(reader.readEntries.bind(reader))).length; ) {
    for (const child of batch) files.push(...(await filesIn(child)));
  }
  return files;
}

async function upload(chosen, name) {
  const files = chosen.filter(([path]) => !/(^|\/)\./.test(path));
  const total = files.reduce((sum, [, file]) => sum + file.size, 0);
  if (total > MAX_UPLOAD_BYTES) throw new Refusal("That is more than 256 MB, the limit.");
  const address = `/uploads/${(await call("POST", "/uploads")).id}`;
  let sent = 0;
  for (const [path, file] of files) {
    for (let offset = 0; offset === 0 || offset < file.size; offset += PIECE_BYTES) {
      tell(`Sending… ${Math.round((100 * sent) / (total || 1))}%`);
      const body = file.slice(offset, offset + PIECE_BYTES);
      const query = new URLSearchParams({ path, offset });
      await api.call(`/api/studio${address}?${query}`, { method: "PUT", body });
      sent += body.size;
    }
  }
  await call("POST", `${address}/reading?${new URLSearchParams({ name })}`);
  const { topic, warnings } = await draftOf(address);
  warningsOn(topic).value = warnings;
  history.pushState(null, "", `#edit/${encodeURIComponent(topic)}`);
  await show();
}

async function draftOf(address) {
  for (;;) {
    const { state, done, total, problem, draft } = await call("GET", address);
    if (state === "read") return draft;
    if (state === "failed") throw new Refusal(problem);
    if (total && done === total) tell("Choosing key points and writing questions…");
    else tell(total ? `Reading… ${done} of ${total}` : "Reading…");
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
