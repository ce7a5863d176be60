// Pages are made by the server. This adds the player, the keys, and the parts that change in place.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** A response's text. If it is an error, that is thrown with the server's own words. */
async function request(address, form) {
  const body = form && new URLSearchParams(new FormData(form));
  const response = await fetch(address, { method: form ? "POST" : "GET", body, headers: { Accept: "text/plain" } });
  const text = await response.text();
  if (!response.ok) throw Object.assign(new Error(text), { status: response.status });
  return text;
}

// The player

const audio = document.querySelector("#player audio");
const playing = document.querySelector("#playing");
let current = null;

function toggle(button) {
  if (button !== current || audio.error) {
    current?.setAttribute("aria-pressed", false);
    current = button;
    audio.src = button.dataset.play;
    playing.textContent = button.dataset.label;
    playing.className = "";
    audio.parentElement.hidden = false;
  }
  if (audio.paused) audio.play().catch(() => {}); // a real failure also comes as the event "error"
  else audio.pause();
}

function step(by) {
  const buttons = all("[data-play]:enabled");
  const next = buttons[current ? buttons.indexOf(current) + by : 0];
  next?.focus();
  if (next) toggle(next);
}

for (const event of ["play", "pause", "error"]) {
  audio.addEventListener(event, () => current.setAttribute("aria-pressed", !audio.paused && !audio.error));
}
audio.addEventListener("error", async () => {
  const failed = current;
  const reason = await request(failed.dataset.play).then(() => "this browser cannot play it", (error) => error.message);
  if (failed !== current) return;
  playing.textContent = `${failed.dataset.label}: ${reason}`;
  playing.className = "failure";
});
audio.addEventListener("ended", () => current.closest(".songs") && step(1));

// Keys and clicks

const KEYS = {
  "/": () => document.querySelector("[type=search]")?.select(),
  j: () => step(1),
  k: () => step(-1),
  p: () => (current ? toggle(current) : step(1)),
  "[": () => (audio.currentTime -= 5),
  "]": () => (audio.currentTime += 5),
};

addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenus();
  const isTyping = event.target.matches("input:not([type=radio], [type=checkbox]), select");
  if (isTyping || event.metaKey || event.ctrlKey !== event.altKey) return; // both together are AltGr
  const rating = /^[1-5]$/.test(event.key) && document.activeElement.form?.querySelector(`[name=rating][value="${event.key}"]`);
  if (rating) rating.click();
  else if (KEYS[event.key]) KEYS[event.key]();
  else return;
  event.preventDefault();
});

function closeMenus(except) {
  for (const menu of all(".menu[open]")) menu.open = menu === except;
}

addEventListener("click", ({ target }) => {
  closeMenus(target.closest(".menu"));
  if (target.matches("[data-play]")) toggle(target);
  if (target.matches("[data-back]")) history.back();
});

addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// Parts that change in place

for (const part of all("[data-load]")) {
  request(part.dataset.load).then((text) => (part.textContent = text), () => {});
}

for (const form of all("[data-arguments]")) {
  const part = form.querySelector("#arguments");
  let latest = 0;
  form.addEventListener("input", async ({ target }) => {
    if (!target.matches("[data-signature]")) return;
    const turn = ++latest;
    await pause(target.matches("select") ? 0 : 300);
    const html = turn === latest && (await request("/field-arguments", form).catch(() => null));
    if (!html || turn !== latest) return;
    const [typed, focused] = [new FormData(form), document.activeElement.name];
    part.innerHTML = html;
    for (const input of all("[name]", part)) {
      input.value = typed.get(input.name) ?? input.value; // what was typed meanwhile
      if (input.name === focused) input.focus();
    }
  });
}

for (const part of all("[data-follow]")) {
  (async () => {
    for (;;) {
      await pause(400);
      const html = await request(location.href).catch((error) => (error.status ? "" : null));
      if (html === null) continue; // the server is away
      const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("[data-follow]");
      if (!fresh) return location.reload();
      part.replaceChildren(...fresh.childNodes);
    }
  })();
}

// A listener's answers. Each is sent until the server has it, so that a restart loses none.

const unsaved = new Set();
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
addEventListener("click", async (event) => {
  const link = event.target.closest("a");
  if (!link || !unsaved.size) return;
  event.preventDefault();
  while (unsaved.size) await pause(50);
  location.assign(link.href);
});

for (const form of all("[data-answer]")) {
  const say = (text, kind = "") => Object.assign(form.querySelector("output"), { textContent: text, className: kind });
  form.addEventListener("change", async () => {
    if (unsaved.has(form)) return; // the loop below will see the change
    unsaved.add(form);
    say("Saving…");
    for (let sent = null; sent !== form.rating.value; ) {
      const rating = form.rating.value;
      try {
        await request(form.action, form);
        sent = rating;
      } catch (error) {
        if (error.status < 500) return unsaved.delete(form), say(`Not saved. ${error.message}`, "failure");
        say("Not saved yet; trying again…", "failure");
        await pause(1500);
      }
    }
    unsaved.delete(form);
    say("Saved");
  });
}
