// Moving matches on the plan's grid, by dragging or by keys. Without this, each is a link to a form.

const STEP_MINUTES = 5;

function sendMove(match, { column, minute, other = "" }) {
  const form = byId("drop");
  const court = document.querySelectorAll("[data-court]")[column]?.dataset.court;
  if (court === undefined && !other) return;
  for (const [name, value] of Object.entries({ key: match.dataset.key, court, minute, other })) {
    form.elements[name].value = value ?? "";
  }
  match.setAttribute("data-sending", "");
  form.requestSubmit();
}

let draggedMatch;
const clearDropTarget = () => document.querySelector(".drop-target")?.classList.remove("drop-target");

// A match is swapped with the one that it is dropped on, or else starts at the row under the pointer.
function dropTargetOf(cell, event) {
  const other = event.target.closest("[data-key]");
  if (other && other !== draggedMatch) return { element: other, other: other.dataset.key };
  const row = [...cell.closest("tbody").rows].find((each) => each.cells[0].getBoundingClientRect().bottom > event.clientY);
  return { element: cell, column: cell.dataset.column, minute: row?.dataset.minute };
}

on("dragstart", "[data-key]", (match) => (draggedMatch = match));
on("dragend", "[data-key]", () => {
  draggedMatch = null;
  clearDropTarget();
});

on("dragover", "[data-column]", (cell, event) => {
  if (!draggedMatch) return;
  event.preventDefault();
  clearDropTarget();
  dropTargetOf(cell, event).element.classList.add("drop-target");
});

on("drop", "[data-column]", (cell, event) => {
  event.preventDefault();
  if (draggedMatch) sendMove(draggedMatch, dropTargetOf(cell, event));
});

// Keys can come faster than the site answers, so each builds on where the one before it aimed.
let aimed = null;

on("keydown", "[data-key]", (match, event) => {
  const step = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] }[event.key];
  if (!step || !event.shiftKey) return;
  event.preventDefault();
  const drawn = { key: match.dataset.key, column: Number(match.closest("td").dataset.column), minute: Number(match.dataset.start) };
  const from = taps.length && aimed?.key === drawn.key ? aimed : drawn;
  aimed = { key: from.key, column: from.column + step[0], minute: from.minute + step[1] * STEP_MINUTES };
  sendMove(match, aimed);
});
