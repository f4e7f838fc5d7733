// Short messages, in the same place as the server's.

export function showNotice(text) {
  const line = document.createElement("p");
  line.textContent = text;
  document.getElementById("notice").replaceChildren(line);
}

export function clearNotice() {
  document.getElementById("notice").replaceChildren();
}
