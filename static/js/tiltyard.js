// What every page shares. Each page also works without it.

const on = (type, selector, handle) =>
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });

on("click", "[data-print]", () => window.print());
on("change", "form[data-autosubmit]", (form) => form.requestSubmit());

on("click", "[data-copy]", async (button) => {
  // Browsers offer the clipboard only over HTTPS, and a venue's network may have none.
  if (!navigator.clipboard) return window.prompt("Copy this:", button.dataset.copy);
  await navigator.clipboard.writeText(button.dataset.copy);
  const label = [...button.childNodes];
  button.replaceChildren("Copied");
  setTimeout(() => button.replaceChildren(...label), 1500);
});

// A poll says which version it has seen. With hx-headers, so would every form and link in its region.

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.matches("[data-live]")) detail.headers["Tiltyard-Seen"] = detail.elt.dataset.live;
});

// A refresh never wipes what someone is typing, and never closes what they have opened.

on("input", "[data-live] form[method=post], [data-live] form[hx-post]", (form) => {
  form.dataset.edited = "";
});

// A field marked data-resting holds the cursor all day, so only typing in it holds a refresh back.
const FIELDS = "input:not([type=checkbox], [type=radio], [data-resting]), select, textarea";
const isInUse = (region) =>
  region.querySelector("[data-edited], dialog[open]") ||
  (region.contains(document.activeElement) && document.activeElement.matches(FIELDS));

document.addEventListener("htmx:beforeRequest", (event) => {
  const region = event.detail.elt;
  if (region.matches("[data-live]") && (document.hidden || isInUse(region))) event.preventDefault();
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const region = detail.requestConfig.elt;
  if (!region.matches("[data-live]") || !detail.shouldSwap) return;
  if (isInUse(region)) detail.shouldSwap = false;
  else keepViewOf(region);
});

function keepViewOf(region) {
  const parts = (selector) => [...document.getElementById(region.id).querySelectorAll(selector)];
  const opened = parts("details").map((details) => details.open);
  const scrolled = parts(".scroll").map((pane) => [pane.scrollLeft, pane.scrollTop]);
  const restore = () => {
    if (!document.getElementById(region.id)) return;
    parts("details").forEach((details, index) => (details.open = opened[index] ?? details.open));
    parts(".scroll").forEach((pane, index) => pane.scrollTo(...(scrolled[index] ?? [0, 0])));
  };
  document.addEventListener("htmx:afterSwap", restore, { once: true });
}

// A job's progress bar is polled until the job has finished, and then the page shows the outcome.

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const progress = detail.requestConfig.elt;
  if (!progress.matches("[data-job]") || detail.xhr.status !== 200) return;
  if (!detail.serverResponse.includes(`data-job="${progress.dataset.job}"`)) {
    detail.shouldSwap = false;
    location.reload();
  }
});

const showConnectionLost = (isLost) => {
  const notice = document.getElementById("connection");
  if (notice) notice.hidden = !isLost;
};
document.addEventListener("htmx:sendError", () => showConnectionLost(true));
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => showConnectionLost(detail.xhr.status >= 500));

// A large league cannot list every name, so its suggestions follow what is being typed.

let pendingNames;
on("input", "input[list=player-names]", (input) => {
  const source = input.list?.dataset.source;
  if (!source) return;
  clearTimeout(pendingNames);
  const url = `${source}?q=${encodeURIComponent(input.value)}`;
  const refill = () => htmx.ajax("GET", url, { source: input.list, target: input.list, select: "option" });
  pendingNames = setTimeout(refill, 200);
});

// A new league starts in the time zone of whoever creates it.

document.querySelectorAll("select[data-local-zone]").forEach((select) => {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
});

// Say at once that a file or a paste is too large, and spare the wait for it to be sent.
on("input", "[data-limit]", (field) => {
  const size = field.files ? (field.files[0]?.size ?? 0) : field.value.length;
  field.setCustomValidity(size > Number(field.dataset.limit) ? field.dataset.overLimit : "");
  field.reportValidity();
});
