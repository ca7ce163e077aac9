// The work as one Python file: downloading it, and loading it back.
import { say } from "./rendering.js";
import { NoAnswer } from "./python.js";

const SECONDS = 20;

export function setUpTransfer(panel, track) {
  const { python, words } = track;
  const status = panel.querySelector("[data-transfer-status]");
  const chooser = panel.querySelector("[type=file]");

  async function ask(request) {
    if (!python.ready) say(status, words.starting, "note waiting");
    try {
      return await python.ask(request, SECONDS);
    } catch (error) {
      if (!(error instanceof NoAnswer)) throw error;
      return { message: words[error.message] ?? words.crashed };
    }
  }

  panel.querySelector("[data-download]").addEventListener("click", async ({ currentTarget: { dataset } }) => {
    const code = Object.fromEntries(track.steps.map((step) => [step.name, step.code]));
    const { file, message } = await ask({ action: "write_file", code });
    if (!file) return say(status, message, "problem");
    const href = URL.createObjectURL(new Blob([file], { type: "text/x-python" }));
    Object.assign(document.createElement("a"), { href, download: dataset.download }).click();
    status.replaceChildren();
  });

  panel.querySelector("[data-load]").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    if (!file) return;
    const text = file.size > Number(chooser.dataset.limit) ? null : await textOf(file);
    chooser.value = "";
    if (text === null) return say(status, words.unreadable, "problem");
    const { code, message } = await ask({ action: "read_file", file: text });
    if (!code) return say(status, message, "problem");
    // A step that the file never began must not push aside one that was written here.
    const begun = track.steps.filter(({ name, starter }) => name in code && code[name].trim() !== starter.trim());
    const changed = begun.filter((step) => step.replace(code[step.name]));
    say(status, changed.length ? words.loaded : words.unchanged);
  });
}

/** Null if the file is not UTF-8, which Python would refuse too. */
async function textOf(file) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    return null;
  }
}
