// The table of texts. It shows a page at a time, so that thousands of files stay quick.
import { api, button, capitalised, confirmed, counted, dialog, fill, h, number, query, reading, select } from "./common.js";

const PAGE = 50;
const ROLES = ["known", "questioned", "background", "unused"].map((role) => [role, capitalised(role)]);
const RANK = { questioned: 0, known: 1, background: 2, unused: 3 };

let saving = Promise.resolve();
/** Resolves when every edit so far has reached the server. */
export const saved = () => saving;

export function textTable(texts, changed, reload) {
  const ordered = texts.toSorted((a, b) => RANK[a.role] - RANK[b.role] || a.file.localeCompare(b.file, "en", { numeric: true }));
  const chosen = new Set();
  const body = h("tbody"), pager = h("div.pager"), bulk = h("div.bulk", { hidden: true });
  let shown = ordered, first = 0, words = {};

  async function edit(some, column, value) {
    const request = saving.then(() => api("texts", "PATCH", { files: some.map((text) => text.file), column, value }));
    saving = request.catch(() => {});
    await request;
    for (const text of some) text[column] = value.trim();
    changed();
  }

  const all = h("input", { type: "checkbox", "aria-label": "Select all that match", onchange: () => {
    for (const text of shown) all.checked ? chosen.add(text) : chosen.delete(text);
    draw();
  } });

  const search = h("input", { type: "search", placeholder: "Find a text, author or role", "aria-label": "Find a text, author or role", oninput: () => {
    const wanted = search.value.trim().toLowerCase();
    shown = ordered.filter((text) => [text.file, text.author, text.work, text.role].some((cell) => cell.toLowerCase().includes(wanted)));
    first = 0;
    chosen.clear();
    draw();
  } });

  function row(text) {
    const cell = (column, placeholder) => h(`td.${column}`, {}, h("input", {
      value: text[column], placeholder, dir: "auto", "aria-label": `${capitalised(column)} of ${text.file}`,
      onchange: (event) => edit([text], column, event.target.value),
    }));
    const line = h("tr", { "data-role": text.role },
      h("td.tick", {}, h("input", { type: "checkbox", checked: chosen.has(text), "aria-label": `Select ${text.file}`, onchange: (event) => {
        event.target.checked ? chosen.add(text) : chosen.delete(text);
        drawBulk();
      } })),
      h("th.file", { scope: "row" }, button(text.file, async () => dialog(text.file, reading(await api(`preview${query({ file: text.file })}`))), ".link")),
      cell("author", "No author"), cell("work", "Its own work"),
      h("td.role", {}, select({ "aria-label": `Role of ${text.file}`, onchange: (event) => edit([text], "role", (line.dataset.role = event.target.value)) }, ROLES, text.role)),
      h("td.number", { "data-file": text.file }));
    return line;
  }

  function drawBulk() {
    all.checked = shown.length > 0 && shown.every((text) => chosen.has(text));
    bulk.hidden = !chosen.size;
    const apply = (column) => async (event) => { await edit([...chosen], column, event.target.value); draw(); all.focus(); };
    const typed = (column) => h("input", { placeholder: `Set ${column}, then Enter`, "aria-label": `${capitalised(column)} of the selected texts`, onchange: apply(column) });
    const role = select({ "aria-label": "Role of the selected texts", onchange: apply("role") }, [["", "Set role"], ...ROLES]);
    role.options[0].hidden = true;
    const remove = async () => { await api("texts", "DELETE", { files: [...chosen].map((text) => text.file) }); await reload(); };
    fill(bulk, h("strong", {}, `${number(chosen.size)} selected`), typed("author"), typed("work"), role,
      button("Remove", () => confirmed(`Remove ${counted(chosen.size, "text")}?`, "Your original files and earlier results stay as they are.", "Remove", remove)));
  }

  const turn = (pages) => () => { first += pages * PAGE; draw(); pager.querySelector(`button:enabled${pages > 0 ? ":last-of-type" : ""}`)?.focus(); };

  function draw() {
    fill(body, shown.slice(first, first + PAGE).map(row));
    const last = Math.min(first + PAGE, shown.length);
    fill(pager, h("span.soft", {}, shown.length ? `${number(first + 1)}–${number(last)} of ${number(shown.length)}` : "No text matches"),
      shown.length > PAGE && [button("Previous", turn(-1), "", { disabled: !first }), button("Next", turn(1), "", { disabled: last === shown.length })]);
    drawBulk();
    setWords(words);
  }

  function setWords(counts) {
    words = counts;
    for (const cell of body.querySelectorAll("td.number")) fill(cell, Object.hasOwn(words, cell.dataset.file) ? number(words[cell.dataset.file]) : "–");
  }

  draw();
  const heading = (name, kind = "") => h(`th${kind}`, { scope: "col" }, name);
  const legend = h("p.legend", {},
    h("b", {}, "Known"), " texts show how each author writes. ",
    h("b", {}, "Questioned"), " texts are the ones you ask about. ",
    h("b", {}, "Background"), " texts, by other writers, stand for strangers. Give the chapters of one book the same ",
    h("b", {}, "work"), ", so that it is never tested against itself.");
  const element = h("section.card.corpus", { "aria-label": "Texts" },
    h("div.tools", {}, search, pager), legend, bulk,
    h("table", {}, h("thead", {}, h("tr", {}, h("td.tick", {}, all), heading("Text"), heading("Author"), heading("Work"), heading("Role"), heading("Words", ".number"))), body));
  return { element, setWords };
}
