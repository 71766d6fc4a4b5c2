// Says at once that a file or a paste is too large, and spares the wait for it to be sent.

document.addEventListener("input", ({ target: field }) => {
  if (!field.dataset.limit) return;
  const size = field.files ? (field.files[0]?.size ?? 0) : field.value.length;
  field.setCustomValidity(size > Number(field.dataset.limit) ? field.dataset.overLimit : "");
  field.reportValidity();
});
