// A training starts without leaving the page, so that the text and the chosen files stay in the form.
import { setFields } from "./widgets.js";

const POLL = 500;
const FETCH = { cache: "no-store", headers: { "HX-Request": "true" } };
const list = document.querySelector("#own-work");

const paragraph = (text, className) => Object.assign(document.createElement("p"), { className, textContent: text });
const say = (place, text, className) => place.replaceChildren(paragraph(text, className));

/** The server's reply, or null if it may be worth asking again. */
async function ask(address, options = {}) {
  try {
    const response = await fetch(address, { ...options, ...FETCH });
    const { content } = Object.assign(document.createElement("template"), { innerHTML: await response.text() });
    // A refusal of ours says why; a proxy's error page does not.
    const refused = content.querySelector(".problem") && (options.body || response.status < 500);
    return response.ok || refused ? content : null;
  } catch {
    return null;
  }
}

/** Render this browser's other trainings and its tokenizers, and follow those that are running. */
async function updateList() {
  if (!list) return;
  const turn = (list.turn = Symbol());
  const shown = document.querySelector(".widget-training .job")?.dataset.name ?? "";
  const reply = await ask(`${list.dataset.address}&without=${shown}`);
  if (turn !== list.turn) return;
  if (!reply) return setTimeout(() => turn === list.turn && updateList(), 4 * POLL);
  list.replaceChildren(reply);
  const running = list.querySelectorAll("[data-poll]");
  for (const job of running) follow(job.closest("[data-job]"), job.dataset.poll);
  if (!running.length) document.querySelector("[data-own-running]")?.remove();
}

async function follow(place, address, options = {}) {
  const turn = (place.turn = Symbol());
  const current = () => turn === place.turn && place.isConnected;
  const reply = await ask(address, options);
  if (!current()) return;
  place.querySelector(".offline")?.remove();
  if (!reply && options.body) say(place, place.dataset.failed, "problem");
  else if (!reply) {
    place.append(paragraph(place.closest("[data-offline]").dataset.offline, "note offline"));
    return setTimeout(() => current() && follow(place, address, options), 4 * POLL);
  }
  const job = reply?.querySelector(".job");
  const poll = job?.dataset.poll;
  if (reply) show(place, reply, job);
  if (poll) setTimeout(() => current() && follow(place, poll), POLL);
  if (options.body || (!poll && (job?.dataset.done || !list?.contains(place)))) updateList();
}

function show(place, reply, job) {
  const form = place.closest("form");
  const shown = place.querySelector(".job");
  if (job?.dataset.done && form.matches(".training-waiting")) return location.reload();
  // Steps appear only under the settings that made them; otherwise the job's title links to them.
  if (job?.dataset.done && form.matches(".widget-training") && !place.outdated) {
    place.replaceChildren();
    setFields(form, `trained=${job.dataset.done}&step=0`);
    return form.scrollIntoView({ block: "start" });
  }
  if (!job?.dataset.poll || job.dataset.poll !== shown?.dataset.poll) return place.replaceChildren(reply);
  // The Cancel button stays, so that it can be reached and pressed; only a new stage is announced.
  shown.querySelector("progress").replaceWith(job.querySelector("progress"));
  const [before, now] = [shown, job].map((part) => part.querySelector("p"));
  if (before.textContent !== now.textContent) before.replaceWith(now);
}

// Capturing keeps these buttons from htmx, which would only redraw the widget.
document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const place = form.querySelector("[data-job]");
  if (!place || !submitter?.hasAttribute("formaction")) return;
  event.stopPropagation();
  if (!submitter.matches("[data-start], [data-cancel]")) return;
  event.preventDefault();
  if (submitter.matches("[data-cancel]")) return follow(place, submitter.formAction, { method: "POST" });
  const body = new FormData(form);
  place.scrollIntoView({ block: "center" });
  // These very settings are being trained already. Other settings start another job, and the list takes this one.
  if (place.querySelector(".sending") || (place.querySelector("[data-poll]") && !place.outdated)) return;
  if (!["files", "mix"].includes(body.get("corpus"))) body.delete("files");
  const size = body.getAll("files").reduce((sum, file) => sum + file.size, 0);
  place.turn = null;
  place.outdated = false;
  if (size > place.dataset.limit) {
    say(place, place.dataset.tooMuch, "problem");
    return updateList();
  }
  say(place, place.dataset.sending, "note sending");
  follow(place, submitter.formAction, { method: "POST", body });
}, true);

// Capturing runs this before htmx reads the form.
document.addEventListener("input", ({ target }) => {
  if (!target.closest(".training-settings")) return;
  target.form.querySelector("[data-job]").outdated = true;
  // In a mix, giving a text is asking for it, and a weight of 0 gives the chosen files back.
  const source = target.closest(".source");
  const weight = source?.querySelector(".weight input");
  if (!weight || target.form.elements.corpus.value !== "mix") return;
  if (target.type === "file") weight.value = target.files.length ? Number(weight.value) || 1 : 0;
  else if (source.contains(target.closest("details")) || Number(weight.value)) return;
  else if (target !== weight) weight.value = 1;
  else if (weight.value === "0" && source.dataset.source === "files") target.form.elements.files.value = "";
}, true);

// Back may bring a page from before its newest training.
addEventListener("pageshow", ({ persisted }) => persisted && updateList());
if (list?.querySelector("[data-poll]") || performance.getEntriesByType("navigation")[0]?.type === "back_forward") updateList();

document.addEventListener("htmx:finally:request", ({ target: form }) => {
  const withheld = form.querySelector?.("[data-withheld]")?.dataset.withheld.split(" ");
  for (const control of withheld ? form.querySelectorAll("[data-offer]") : []) {
    control.hidden = withheld.includes(control.dataset.offer);
    if (!control.matches("option")) continue;
    control.disabled = control.hidden;
    if (control.hidden && control.selected) control.parentElement.value = "";
  }
});

const waiting = document.querySelector(".training-waiting .job:is([data-poll], [data-done])");
if (waiting) follow(waiting.closest("[data-job]"), location.href);

// On a phone these buttons are a screen below what they change.
document.addEventListener("click", ({ target }) => {
  const form = target.closest(".training-nav button[name=set]")?.form;
  if (form?.getBoundingClientRect().top < 0) form.scrollIntoView({ block: "start" });
});
