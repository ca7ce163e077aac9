// One exercise: its editor, its check, and its result.
import { rendering, say } from "./rendering.js";
import { NoAnswer } from "./python.js";

const VERSIONS_KEPT = 20;

export class Step {
  #running;
  #unsent;
  #lastChecked;

  constructor(element, track) {
    Object.assign(this, { element, track, name: element.dataset.exercise });
    this.plain = element.querySelector("textarea");
    this.starter = this.plain.defaultValue;
    this.result = element.querySelector("[data-result]");
    this.link = document.querySelector(`[data-step-link="${this.name}"]`);
    // Until the editor has loaded, the text area stands in for it.
    this.editor = this.plain;
    if (this.plain.value !== this.starter && this.#saved("code") === null) this.#typed(this.plain.value);
    this.plain.addEventListener("input", () => this.#typed(this.plain.value));
    element.querySelector("[data-check]").addEventListener("click", () => this.check());
    element.querySelector("[data-stop]").addEventListener("click", () => this.#running?.abort());
    element.querySelector("[data-restart]").addEventListener("click", () => this.replace(this.starter));
    element.querySelector("[data-earlier]").addEventListener("click", () => this.#bringBack());
    element.querySelector("[data-solution] > summary").addEventListener("click", () => this.passed || this.#save("gave up", true));
    document.addEventListener("connection:back", () => this.#unsent && this.#report(this.#unsent));
    this.refresh();
  }

  get code() {
    return this.editor.value;
  }

  get passed() {
    return this.link.hasAttribute("data-passed");
  }

  /** Whether later steps should use our code in place of this one's. */
  get givenUp() {
    return Boolean(this.#saved("gave up"));
  }

  useEditor(makeEditor) {
    this.editor = makeEditor(this.plain, { onInput: (code) => this.#typed(code), onSubmit: () => this.check() });
  }

  /** Shows what is saved. */
  refresh() {
    this.editor.value = this.#saved("code") ?? this.starter;
    this.#showState();
  }

  /** Puts other code in the editor, and keeps what was there. */
  replace(code) {
    if (code.trim() === this.code.trim()) return false;
    this.#save("earlier", [...this.#earlier, ...this.#worthKeeping].slice(-VERSIONS_KEPT));
    this.#set(code);
    return true;
  }

  async check() {
    if (this.#running) return;
    const { python, words } = this.track;
    const { signal } = (this.#running = new AbortController());
    this.#showBusy(true);
    this.track.unmark();
    try {
      if (!python.ready) say(this.result, words.starting, "note waiting");
      const [files] = await Promise.all([this.#files(), python.start()]);
      if (!files) return;
      say(this.result, words.checking, "note waiting");
      const code = { ...this.track.codeToRun(), [this.name]: this.code };
      const request = { action: "check", step: this.name, code, files };
      if (this.element.dataset.files) request.seed = Math.floor(Math.random() * 2 ** 31);
      const outcome = await python.ask(request, Number(this.element.dataset.seconds), signal).catch((error) => {
        if (error.message !== "timeout") throw error;
        return { passed: false, diagnosis: "timeout", message: python.spec.messages.timeout };
      });
      const repeated = this.#lastChecked === (this.#lastChecked = JSON.stringify(code));
      if (outcome.passed && this.givenUp) this.#save("gave up", false);
      this.track.step(outcome.line?.step)?.editor.mark?.(outcome.line.number);
      await this.#report({ ...outcome, repeated });
    } catch (error) {
      if (!(error instanceof NoAnswer)) throw error;
      say(this.result, words[error.message], error.message === "stopped" ? "note" : "problem");
    } finally {
      this.#running = null;
      this.#showBusy(false);
    }
  }

  /** The files that this step reads. If the server lacks one, its offer to download it is shown instead. */
  async #files() {
    const files = {};
    for (const name of this.element.dataset.files.split(" ").filter(Boolean)) {
      const reply = await fetch(this.track.address(`files/${name}`), { headers: { "HX-Request": "true" } }).catch(() => null);
      if (reply?.status === 409) return this.track.swap(this.result, await reply.text());
      if (!reply?.ok) throw new NoAnswer("unavailable");
      files[name] = await reply.text();
    }
    return files;
  }

  async #report(outcome) {
    const html = await rendering(this.track.address(`steps/${this.name}`), outcome);
    this.#unsent = html === null && outcome;
    if (html === null) {
      const text = `${outcome.message} ${outcome.detail ?? ""}`.replaceAll("`", "").slice(0, 2000);
      return say(this.result, text, `verdict ${outcome.passed ? "right" : "wrong"}`);
    }
    await this.track.swap(this.result, html);
    // Somebody who has gone on typing, or to another step, is not pulled away.
    if (document.activeElement === this.element.querySelector("[data-check]")) this.result.firstElementChild?.scrollIntoView({ block: "nearest" });
    if (outcome.passed) this.link.toggleAttribute("data-passed", true), this.track.onPassed();
    this.#showState();
  }

  #showBusy(busy) {
    const [button, stop] = this.element.querySelectorAll("[data-check], [data-stop]");
    if (!busy && document.activeElement === stop) button.focus();
    button.setAttribute("aria-disabled", busy);
    stop.hidden = !busy;
    this.element.toggleAttribute("data-busy", busy);
  }

  #showState() {
    this.element.toggleAttribute("data-passed", this.passed);
    this.element.querySelector("[data-earlier]").hidden = !this.#earlier.length;
  }

  /** Goes round the earlier versions, dropping none. */
  #bringBack() {
    const earlier = this.#earlier;
    const code = earlier.pop() ?? this.code;
    this.#save("earlier", [...this.#worthKeeping, ...earlier]);
    this.#set(code);
    if (!this.#earlier.length) this.element.querySelector("[data-restart]").focus();
  }

  get #earlier() {
    return this.#saved("earlier") ?? [];
  }

  get #worthKeeping() {
    return this.code === this.starter ? [] : [this.code];
  }

  #set(code) {
    this.editor.value = code;
    this.#typed(this.code);
    this.result.replaceChildren();
    this.#showState();
  }

  #typed(code) {
    this.#save("code", code);
    this.editor.mark?.();
  }

  #saved(what) {
    return this.track.saved.get(`${this.name} ${what}`);
  }

  #save(what, value) {
    this.track.saved.set(`${this.name} ${what}`, value);
  }
}
