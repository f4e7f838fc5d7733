// Short messages, in the same place as the server's.

export function showNotice(text) {
  const line = document.createElement("p");
  line.textContent = text;
  document.getElementById("toast").replaceChildren(line);
}

export function clearNotice() {
  document.getElementById("toast").replaceChildren();
}
