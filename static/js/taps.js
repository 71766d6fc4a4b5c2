// Taps that redraw a page in place wait in one queue, so that on a slow link each counts, in order.
//
// A tap that saves something sends its form as it was when tapped. The form's `once` token makes it
// safe to send again until the site answers. A tap that only redraws is read from the page when its
// turn comes, so it builds on the taps before it.

const RETRY_MILLISECONDS = 2000;
const TOKENS = ["csrfmiddlewaretoken", "once"];

const taps = [];
// Tells a poll whether anything was tapped while it was on its way.
let tapCount = 0;
// What to do once the queue is empty, such as following a link.
let afterTaps = null;

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const addressOf = (form, button) =>
  button?.getAttribute("formaction") ?? form.getAttribute("hx-post") ?? form.getAttribute("action") ?? location.href;

function valuesOf(form, button) {
  const values = new URLSearchParams(new FormData(form));
  if (button?.name) values.append(button.name, button.value);
  return values;
}

// The same for a form before and after a redraw.
function formKey(form) {
  const fields = [...form.querySelectorAll("[name]")].filter((field) => !TOKENS.includes(field.name));
  const row = fields.find((field) => field.type === "hidden");
  return form.getAttribute("id") ?? JSON.stringify([addressOf(form), fields[0]?.name, fields.at(-1)?.name, row?.value]);
}

// A form numbers its rows anew when one is removed, so a button marked data-row goes by what is typed in its row.
function typedBeside(control) {
  const fields = [...control.closest("fieldset").querySelectorAll("input[type=text]")];
  return fields.map((field) => field.value.trim()).filter(Boolean).join();
}

// The button or link that now stands where this one did before a redraw.
function counterpart(control) {
  if (!control || control.isConnected) return control;
  if (control.id) return byId(control.id);
  if (control.matches("[data-row]")) {
    const buttons = [...document.querySelectorAll(`[data-row][name="${control.name}"]`)];
    const alike = buttons.filter((other) => typedBeside(other) === typedBeside(control));
    return alike.find((other) => other.value === control.value) ?? alike[0];
  }
  const isSame = (other) => control.name && other.name === control.name && other.value === control.value;
  const twins = [...document.querySelectorAll("button[name]")].filter(isSame);
  return twins.length === 1 ? twins[0] : null;
}

function savingTap(form, button, target) {
  const request = { url: addressOf(form, button), body: valuesOf(form, button) };
  // Each tap on such a button is an act of its own, though the form has not been drawn again.
  if (button?.matches("[data-repeatable]")) request.body.append("once", tapCount);
  return { control: button, form: formKey(form), target, request: () => request };
}

function redrawingTap(control, target) {
  const { form } = control;
  const request = () => {
    const current = counterpart(control) ?? control;
    if (current.matches("[data-row]")) control = current;
    if (!form) return { url: current.getAttribute("hx-get") ?? current.href };
    const body = valuesOf(byId(form.getAttribute("id")), control);
    body.delete("once");
    return { url: current.getAttribute("hx-post"), body };
  };
  const history = control.matches("[hx-boost]") ? "pushState" : control.matches("[hx-replace-url]") && "replaceState";
  return { control, form: form && formKey(form), target, request, history, isRedraw: true };
}

// Whether a tap only repeats the one before it, as half of a double tap does.
function repeats(tap, earlier) {
  if (!earlier || tap.control !== counterpart(earlier.control)) return false;
  if (tap.isRedraw) return tap.control.matches("[data-steady]");
  return `${tap.request().body}` === `${earlier.request().body}`;
}

function enqueue(tap) {
  if (repeats(tap, taps.at(-1))) return;
  tapCount += 1;
  const labelled = tap.control?.form?.querySelector("[data-resting]") ?? tap.control;
  tap.label = (labelled?.ariaLabel ?? labelled?.textContent ?? "").trim();
  taps.push(tap);
  markSending();
  if (taps.length === 1) sendAll();
}

function markSending() {
  document.querySelectorAll("[data-sending]").forEach((control) => delete control.dataset.sending);
  // The value counts the control's taps that are waiting.
  for (const control of taps.map((tap) => counterpart(tap.control)).filter(Boolean)) {
    control.dataset.sending = Number(control.dataset.sending ?? 0) + 1;
  }
}

async function sendAll() {
  while (taps.length) {
    try {
      await send(taps[0]);
    } catch (error) {
      addNotice("error", fromTemplate("failed"));
      reportError(error);
    }
    taps.shift();
    markSending();
  }
  const next = afterTaps;
  afterTaps = null;
  next?.();
}

async function send(tap) {
  // Its row was removed by a tap before it.
  if (tap.control?.matches("[data-row]") && !counterpart(tap.control)) return addNotice("warning", fromTemplate("gone"));
  let request = tap.request();
  let reply = await fetchUntilAnswered(request);
  // A redraw of a form would wipe what was typed while it was on its way, so it is asked for again.
  while (tap.isRedraw && `${request.body}` !== `${tap.request().body}`) {
    request = tap.request();
    reply = await fetchUntilAnswered(request);
  }
  while (reply.question) {
    request = await ask(reply.question);
    if (!request) return;
    reply = await fetchUntilAnswered(request);
  }
  await fingerLifted;
  show(tap, reply);
}

async function fetchUntilAnswered({ url, body }) {
  for (;;) {
    const options = { method: body ? "POST" : "GET", body: body && withFreshToken(body) };
    const reply = await fetch(url, { ...options, signal: AbortSignal.timeout(htmx.config.timeout) })
      .then(async (response) => new Reply(response.status, response.url, await response.text(), response.redirected))
      .catch(() => new Reply(0));
    showNotice("connection", false);
    showNotice("unsent", reply.isTemporaryFailure);
    if (!reply.isTemporaryFailure) return reply;
    await sleep(RETRY_MILLISECONDS);
  }
}

// Signing in again, as in another tab, changes the CSRF token.
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];

function withFreshToken(body) {
  const values = new URLSearchParams(body);
  if (csrfToken()) values.set("csrfmiddlewaretoken", csrfToken());
  return values;
}

// Shows an "Are you sure?" form over the page, and gives the request that answers it, or null.
function ask(form) {
  const dialog = byId("question");
  dialog.replaceChildren(form);
  dialog.showModal();
  return new Promise((resolve) => {
    let answer = null;
    form.onsubmit = (event) => {
      event.preventDefault();
      answer = { url: addressOf(form, event.submitter), body: valuesOf(form, event.submitter) };
      dialog.close();
    };
    form.onclick = (event) => {
      if (!event.target.closest("a")) return;
      event.preventDefault();
      dialog.close();
    };
    dialog.onclose = () => resolve(answer);
  });
}

function show(tap, reply) {
  const part = reply.part(tap.target);
  const isRefused = reply.asksToSignIn || reply.isError;
  const isElsewhere = reply.isRedirected && reply.url.pathname !== location.pathname && tap.target === "main";
  const hasErrors = Boolean(part?.querySelector(ERRORS));
  // A later redraw would wipe the errors in a form, so they get a notice too.
  const hidesErrors = hasErrors && (taps.length > 1 || isTypingOutside(tap.form) || part.querySelector("[data-refusal]"));
  if ((isRefused && !part) || hidesErrors) {
    showFailure(reply, tap.label);
    afterTaps = null;
  }
  if (!isRefused && isElsewhere) {
    carryMessages(reply);
    afterTaps ??= () => location.assign(reply.url);
  } else if (part && byId(tap.target)) {
    redraw(tap, reply, part, hasErrors);
  } else if (!isRefused) {
    carryMessages(reply);
    afterTaps ??= reloadUnlessEdited;
  }
  if (hasErrors) afterTaps = null;
}

function isTypingOutside(key) {
  const { form } = document.activeElement;
  return Boolean(form) && document.activeElement.matches("input, textarea") && formKey(form) !== key;
}

function redraw(tap, reply, part, hasErrors) {
  const region = byId(tap.target);
  const edited = [...region.querySelectorAll("form[data-edited]")].filter((form) => formKey(form) !== tap.form);
  const focused = document.activeElement;
  const restoreView = rememberView(tap.target);
  showMessages(reply.messages);
  part.querySelector(".messages")?.remove();
  if (isTypingOutside(tap.form)) part.querySelectorAll("[autofocus]").forEach((field) => field.removeAttribute("autofocus"));
  // What was refused has not been saved, so it outlasts the redraws to come.
  if (hasErrors) [...part.querySelectorAll("form")].find((form) => formKey(form) === tap.form)?.setAttribute("data-edited", "");
  htmx.swap(region, part.outerHTML, { swapStyle: "outerHTML", settleDelay: 0 });
  restoreView();
  for (const form of edited) {
    [...document.forms].find((drawn) => formKey(drawn) === formKey(form))?.replaceWith(form);
    htmx.process(form);
    if (form.contains(focused)) focused.focus({ preventScroll: true });
  }
  if (tap.history) {
    history.replaceState({ isRedrawn: true }, "");
    history[tap.history]({ isRedrawn: true }, "", reply.url);
  }
}

addEventListener("popstate", ({ state }) => state?.isRedrawn && location.reload());

document.addEventListener("htmx:confirm", (event) => {
  const { elt, target, verb, triggeringEvent: trigger } = event.detail;
  if (trigger?.type === "click") enqueue(redrawingTap(elt, target.id));
  else if (trigger?.type === "submit" && verb === "post") enqueue(savingTap(elt, trigger.submitter, target.id));
  else return;
  event.preventDefault();
});

// A plain form loads a new page. That would lose a tap that is still on its way, or what is typed in
// another form, so then it joins the queue as well.

let loading = null;
addEventListener("pageshow", () => (loading = null));

function queueInsteadOfLoading() {
  if (!loading) return;
  window.stop();
  enqueue(loading);
  loading = null;
}

on("submit", "form[method=post]", (form, event) => {
  if (event.defaultPrevented) return;
  const token = form.elements.csrfmiddlewaretoken;
  if (token && csrfToken()) token.value = csrfToken();
  if (!form.elements.once || form.querySelector("[type=file]")) return waitForTaps(event, () => form.requestSubmit(event.submitter));
  const tap = savingTap(form, event.submitter, "main");
  if (loading?.form !== tap.form || loading.control !== tap.control) queueInsteadOfLoading();
  const isOtherEdited = [...document.querySelectorAll("form[data-edited]")].some((other) => other !== form);
  // Keys that are pressed while a page loads are lost, and at the desk the typing goes straight on.
  const isTypedOn = form.querySelector("[data-resting]") !== null;
  if (taps.length || isOtherEdited || isTypedOn || !navigator.onLine) {
    event.preventDefault();
    enqueue(tap);
  } else {
    loading = tap;
  }
});

on("input", "form[method=post]", (form) => formKey(form) !== loading?.form && queueInsteadOfLoading());

// Whatever else leaves the page waits until the queue is empty.

function waitForTaps(event, leave) {
  queueInsteadOfLoading();
  if (!taps.length) return;
  event.preventDefault();
  afterTaps = leave;
}

on("submit", "form:not([method=post])", (form, event) => {
  if (!event.defaultPrevented) waitForTaps(event, () => (form.isConnected ? form.requestSubmit() : null));
});

on("click", "a[href]:not([target], [download], [href^='#'])", (link, event) => {
  const opensTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!event.defaultPrevented && !opensTab) waitForTaps(event, () => location.assign(link.href));
});

addEventListener("beforeunload", (event) => taps.some((tap) => !tap.isRedraw) && event.preventDefault());

// Rows can move when one is dealt with. A second tap on the same spot, just after the page was drawn
// again, was meant for the button that has gone. So a button marked data-steady ignores it. The
// attribute's value names the button's act, and a button marked data-row needs none.

const SETTLING_MILLISECONDS = 700;
const FINGER_PIXELS = 24;
let drawnAt = performance.now();
document.addEventListener("htmx:afterSwap", () => (drawnAt = performance.now()));

function ignoreIfMovedIn(event) {
  const button = event.target.closest?.("button");
  // A press from the keyboard has no detail.
  if (!button || !event.detail) return;
  const act = button.matches("[data-row]") ? button.name + typedBeside(button) : button.dataset.steady;
  const tap = { x: event.clientX, y: event.clientY, act };
  const last = JSON.parse(sessionStorage.getItem("last-tap"));
  const isSameSpot = last && Math.hypot(tap.x - last.x, tap.y - last.y) < FINGER_PIXELS;
  const hasMovedIn = isSameSpot && act !== last.act && performance.now() - drawnAt < SETTLING_MILLISECONDS;
  if (!hasMovedIn || !button.matches("[data-steady]")) return sessionStorage.setItem("last-tap", JSON.stringify(tap));
  event.preventDefault();
  event.stopPropagation();
  addPassingNotice("warning", fromTemplate("moved"));
}

// In the capture phase, which comes before HTMX hears of the click.
document.addEventListener("click", ignoreIfMovedIn, true);
