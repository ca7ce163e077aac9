// The server renders what Python answered, with the chips of every other page. All of it is escaped there.
import { isReachable } from "../connection.js";

// Half a surrogate pair, which Python can print, is not valid in a request.
const wellFormed = (_key, value) => (typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "�") : value);

/** The server's HTML for an answer, or null if it cannot be had. */
export async function rendering(address, answer) {
  const body = JSON.stringify(answer, wellFormed);
  try {
    const reply = await fetch(address, { method: "POST", headers: { "Content-Type": "application/json" }, body });
    if (reply.ok) return await reply.text();
  } catch {
    // The banner below says so.
  }
  await isReachable();
  return null;
}

export function say(region, text, className = "note") {
  region.replaceChildren(Object.assign(document.createElement("p"), { className, textContent: text }));
}
