// Shows the page that the address names.
import { askPage } from "./ask.js";
import { api, fill, h, warn } from "./common.js";
import { runPage, runsPage } from "./runs.js";
import { textsPage } from "./texts.js";

addEventListener("unhandledrejection", (event) => warn(event.reason.message));
// A file dropped beside its target would otherwise replace the app.
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.preventDefault());

const project = await api("project");
const main = document.querySelector("main");
fill(document.querySelector("#project"), project.name);
fill(document.querySelector("#footer"), `auctor ${project.version} · Nothing leaves this computer. Your work is saved in `, h("code", {}, project.folder));

let visits = 0;

async function show() {
  const visit = ++visits;
  const [step, detail] = (location.hash.slice(1) || "texts").split("/");
  const build = { ask: askPage, runs: detail ? runPage : runsPage }[step] ?? textsPage;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${step}` ? "page" : null;
  warn("");
  const page = await build(project, detail);
  if (visit !== visits) return;
  fill(main, page);
  document.title = `${main.querySelector("h1").textContent} · auctor`;
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
}

addEventListener("hashchange", show);
await show();
