// Keeps the count of games that wait for the reader current, in the masthead and at a table.

const EVERY_MS = 60000;
const AT_MOST_EVERY_MS = 2000;

const links = [...document.querySelectorAll("[data-waiting]")];
const { waiting, besides } = links[0]?.dataset ?? {};
let askedAt = Date.now();
let wasMyTurn = document.querySelector("#prompt.mine") !== null;

function show(count) {
  for (const link of links) {
    const pill = link.querySelector("[data-count]");
    pill.textContent = count;
    // At a table the whole link goes.
    (besides ? link : pill).hidden = !count;
  }
}

async function ask() {
  if (document.hidden || Date.now() - askedAt < AT_MOST_EVERY_MS) return;
  askedAt = Date.now();
  try {
    const response = await fetch("/games/waiting", { headers: { "HX-Request": "true" } });
    if (response.ok) show(((await response.json()) ?? []).filter((id) => id !== besides).length);
  } catch {
    // Offline: the count stays as it is.
  }
}

if (waiting && waiting !== "nobody") {
  if (waiting === "unknown") {
    askedAt = 0;
    ask();
  }
  setInterval(ask, EVERY_MS);
  document.addEventListener("visibilitychange", ask);
  document.addEventListener("regions", () => {
    const list = document.querySelector("[data-waiting-count]");
    if (list) show(Number(list.dataset.waitingCount));
    const myTurn = document.querySelector("#prompt.mine") !== null;
    if (wasMyTurn && !myTurn) ask();
    wasMyTurn = myTurn;
  });
}
