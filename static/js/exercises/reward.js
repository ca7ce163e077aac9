// The student's own trainer and encoder behind a slider, beside ours.
import { rendering, say } from "./rendering.js";
import { NoAnswer } from "./python.js";

const SECONDS = 30;

/** Returns a function that renders the reward again, if it is in use. */
export function setUpReward(form, track) {
  const { text, count: merges } = form.elements;
  const region = form.querySelector("[data-result]");
  const { python, words, saved } = track;
  let used, running, stale;

  async function draw() {
    if (!python.ready) say(region, words.starting, "note waiting");
    const request = { action: "reward", code: track.codeToRun(), text: text.value, merges: Number(merges.max), at: Number(merges.value) };
    try {
      const answer = await python.ask(request, SECONDS);
      const html = await rendering(track.address("reward"), { ...answer, at: request.at });
      if (html === null) say(region, words.undrawn, "problem");
      else await track.swap(region, html);
      form.querySelector("[role=status]").textContent = region.querySelector(".verdict, .problem")?.textContent ?? "";
    } catch (error) {
      if (!(error instanceof NoAnswer)) throw error;
      say(region, error.message === "timeout" ? python.spec.messages.timeout : words[error.message], "problem");
      stale = false;
    }
  }

  // While one position is worked out, only the last of those that follow is kept.
  async function update() {
    used = stale = true;
    form.querySelector("output").value = merges.value;
    if (running) return;
    running = true;
    try {
      while (stale) (stale = false), await draw();
    } finally {
      running = false;
    }
  }

  text.value = saved.get("reward text") ?? text.value;
  text.addEventListener("input", () => saved.set("reward text", text.value));
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => (event.preventDefault(), update()));
  return () => used && update();
}
