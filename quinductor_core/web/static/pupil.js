// Starts the file of the format `practice`, which has its quiz inside it.

import { render } from "./vendor/preact.js";
import { el } from "./views/elements.js";
import { Practice } from "./views/practice.js";
import { speak } from "./words.js";

const { speech, ...quiz } = JSON.parse(document.getElementById("content").textContent);
speak(speech);
render(el("main", null, el(Practice, quiz)), document.getElementById("app"));
