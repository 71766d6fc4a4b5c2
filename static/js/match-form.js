// The form for a match echoes the names that are typed, and lets the scores pick the winner.

function echoNames(form) {
  const show = (label, text) => (label.textContent = text || label.dataset.label);
  const namesOf = (side) =>
    [...form.querySelectorAll(`[name^=name_${side}_]`)].map((input) => input.value.trim());
  form.querySelectorAll("[data-name-of]").forEach((label) => {
    show(label, form.elements[label.dataset.nameOf].value.trim());
  });
  ["first", "second"].forEach((winner, side) => {
    const label = form.querySelector(`[name=winner][value=${winner}] + span`);
    if (label) show(label, namesOf(side).filter(Boolean).join(" + "));
  });
}

function pickWinner(form) {
  const { winner, score_0: first, score_1: second } = form.elements;
  const lead = (first.valueAsNumber - second.valueAsNumber) * ("lowestWins" in form.dataset ? -1 : 1);
  if (winner && !Number.isNaN(lead)) winner.value = ["second", "draw", "first"][Math.sign(lead) + 1];
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.id !== "match-form") return;
  if (target.name.startsWith("name_")) echoNames(target.form);
  if (target.name.startsWith("score_")) pickWinner(target.form);
});

document.addEventListener("htmx:load", ({ target }) => {
  const form = document.getElementById("match-form");
  echoNames(form);
  const emptyName = [...form.querySelectorAll("[name^=name_]")].find((input) => !input.value);
  if (target === form) emptyName?.focus();
});
