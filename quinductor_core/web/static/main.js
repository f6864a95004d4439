// Starts the page.

import { connect } from "./api.js";
import { setUpAsking } from "./asking.js";
import { setUpCompose } from "./compose.js";
import { setUpExporting } from "./exporting.js";
import { setUpFiles } from "./files.js";
import { warn } from "./notices.js";
import { setUpPractice } from "./practice.js";
import { setUpReview } from "./review.js";
import { restore } from "./store.js";

try {
  await connect();
  setUpCompose();
  setUpFiles();
  setUpReview();
  setUpAsking();
  setUpPractice();
  setUpExporting();
  restore();
} catch (error) {
  warn(error.message, { Reload: () => location.reload() });
}
