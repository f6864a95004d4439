// Files that are dropped on the page or opened: their text goes into the text box.

import { info, read } from "./api.js";
import { byId } from "./dom.js";
import { tell, warn, working } from "./notices.js";
import { change, changeUndoably, state } from "./store.js";

async function readable(file) {
  const limit = info.limits.body_bytes;
  if (file.size > limit) {
    throw new Error(`${file.name} is larger than the limit of ${limit / 1e6} MB. Split it, or paste its text.`);
  }
  // The browser would report a folder as a failure of the network.
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} is a folder, or cannot be opened. Choose the files themselves.`);
  });
  return new File([bytes], file.name);
}

async function load(files, signal) {
  const [texts, warnings] = [[], []];
  for (const file of files) {
    const result = await read(await readable(file), signal);
    const text = result.documents.map((one) => one.text.trim()).join("\n\n");
    if (!text.trim()) throw new Error(`${file.name} holds no text. Choose another file, or paste the text.`);
    texts.push(text);
    warnings.push(...result.warnings);
  }
  // A text box turns every line end into \n, and the offsets must be those of what it holds.
  const values = { view: "compose", draft: texts.join("\n\n").replace(/\r\n?/g, "\n") };
  const news = `Read ${files.map((file) => file.name).join(", ")}.`;
  if (state.draft.trim()) {
    changeUndoably(values, `${news} It replaced the text in the box.`);
  } else {
    change(values);
    tell(news);
  }
  if (warnings.length) warn(warnings.join(" "));
  byId("generate").focus();
}

function open([...files]) {
  document.querySelector("dialog[open]")?.close();
  if (files.length) working("Reading…", (signal) => load(files, signal));
}

function onFileDrag(type, action) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    action(event);
  });
}

export function setUpFiles() {
  const showTarget = (shown) => document.body.classList.toggle("dropping", shown);
  byId("open").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => {
    open(target.files);
    target.value = "";
  };
  onFileDrag("dragover", () => showTarget(true));
  onFileDrag("dragleave", (event) => showTarget(event.relatedTarget !== null));
  onFileDrag("drop", (event) => {
    showTarget(false);
    open(event.dataTransfer.files);
  });
}
