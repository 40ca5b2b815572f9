// Filters the rows of claims. The form is hidden until this runs. The filter is stored in the URL.
const form = document.querySelector(".filters");
if (form) {
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();
  const rows = [...document.querySelectorAll("[data-claim]")].map((row) => {
    const context = row.closest("[data-holds]").querySelector("[data-context]")?.textContent ?? "";
    const text = fold(`${row.dataset.claim} ${row.textContent} ${context}`);
    return { row, text, verdicts: row.dataset.verdicts.split(" ") };
  });
  const { text, verdict } = form.elements;

  const apply = () => {
    const words = fold(text.value).split(/\s+/).filter(Boolean);
    const active = words.length > 0 || verdict.value !== "";
    for (const item of rows) {
      const wanted = !verdict.value || item.verdicts.includes(verdict.value);
      item.row.hidden = !(wanted && words.every((word) => item.text.includes(word)));
    }
    for (const section of document.querySelectorAll("[data-holds]")) {
      section.hidden = active && !section.querySelector("[data-claim]:not([hidden])");
    }
    form.querySelector("output").value = rows.every((item) => item.row.hidden) ? "No claim matches." : "";
  };
  const remember = () => {
    const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value)).toString();
    history.replaceState(null, "", location.pathname + (query && `?${query}`) + location.hash);
  };

  const saved = new URLSearchParams(location.search);
  text.value = saved.get("text") ?? "";
  verdict.value = saved.get("verdict") ?? "";
  form.hidden = false;
  apply();
  form.addEventListener("input", apply);
  form.addEventListener("change", remember);
  form.addEventListener("submit", (event) => event.preventDefault());
  // Clear the filter when a link leads to a concern that it hides.
  addEventListener("hashchange", () => {
    const target = document.getElementById(location.hash.slice(1));
    if (target?.closest("[hidden]")) {
      form.reset();
      apply();
      remember();
      target.scrollIntoView();
    }
  });
}
