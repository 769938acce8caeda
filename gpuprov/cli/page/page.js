// Adds a filter, sorting and buttons that copy. The page is whole without them.
const entries = [...document.querySelectorAll(".entry")].map((element) => {
  const parts = element.cells ?? element.children;
  return { element, text: [...parts].map((part) => part.textContent).join(" ").toLowerCase() };
});
const order = new Intl.Collator("en", { numeric: true });

function button(text, act) {
  const made = Object.assign(document.createElement("button"), { type: "button", textContent: text });
  made.addEventListener("click", () => act(made));
  return made;
}

function filter(wanted) {
  const words = wanted.toLowerCase().split(/\s+/);
  for (const { element, text } of entries) element.hidden = !words.every((word) => text.includes(word));
  const shown = (section) => document.querySelectorAll(`#${section} .entry:not([hidden])`).length;
  document.getElementById("shown").textContent = wanted.trim()
    ? `Showing only what has "${wanted.trim()}": ${shown("hosts")} of the hosts, ${shown("cards")} of the cards.`
    : "";
}

function sort(heading) {
  const table = heading.closest("table"), isNumber = heading.classList.contains("number");
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of table.tHead.rows[0].cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const rows = [...table.tBodies[0].rows].map((row) => ({ row, key: row.cells[heading.cellIndex].textContent }));
  // An unknown number comes last either way.
  rows.sort((a, b) => (isNumber ? isNaN(a.key) - isNaN(b.key) || sign * (a.key - b.key) : sign * order.compare(a.key, b.key)));
  table.tBodies[0].replaceChildren();
  for (const { row } of rows) table.tBodies[0].append(row);
}

async function copy(command, pressed) {
  getSelection().selectAllChildren(command);
  try {
    await navigator.clipboard.writeText(command.textContent);
    pressed.textContent = "Copied";
  } catch {
    pressed.textContent = "Press Ctrl+C"; // a page from a plain http server has no clipboard
  }
}

document.getElementById("tools").hidden = false;
document.getElementById("filter").addEventListener("input", (event) => filter(event.target.value));
for (const heading of document.querySelectorAll("thead th")) {
  heading.replaceChildren(button(heading.textContent, () => sort(heading)));
}
for (const command of document.querySelectorAll(".command pre")) {
  command.after(button("Copy", (pressed) => copy(command, pressed)));
}
