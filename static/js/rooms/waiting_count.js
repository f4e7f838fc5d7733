// Updates the count of games that wait for the user's move, in the site header and at a table.

const POLL_MS = 60000;
const MIN_INTERVAL_MS = 2000;

const links = [...document.querySelectorAll("[data-waiting]")];
const { waiting, currentRoom } = links[0]?.dataset ?? {};
let refreshedAt = performance.now();
let wasMyTurn = document.querySelector("#prompt.mine") !== null;

function show(count) {
  for (const link of links) {
    const pill = link.querySelector("[data-count]");
    pill.textContent = count;
    // At a table, hide the whole link rather than only its count.
    (currentRoom ? link : pill).hidden = !count;
  }
}

async function refresh() {
  if (document.hidden || performance.now() - refreshedAt < MIN_INTERVAL_MS) return;
  refreshedAt = performance.now();
  try {
    const response = await fetch("/games/waiting", { headers: { "HX-Request": "true" } });
    if (response.ok) show(((await response.json()) ?? []).filter((id) => id !== currentRoom).length);
  } catch {
    // Offline: the count stays as it is.
  }
}

if (waiting && waiting !== "nobody") {
  if (waiting === "unknown") {
    refreshedAt = -Infinity;
    refresh();
  }
  setInterval(refresh, POLL_MS);
  document.addEventListener("visibilitychange", refresh);
  document.addEventListener("regions-updated", () => {
    const list = document.querySelector("[data-waiting-count]");
    if (list) show(Number(list.dataset.waitingCount));
    const myTurn = document.querySelector("#prompt.mine") !== null;
    if (wasMyTurn && !myTurn) refresh();
    wasMyTurn = myTurn;
  });
}
