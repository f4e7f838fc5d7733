// What this browser remembers. Private modes may refuse to store anything, and then it lasts for the page.

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`murano:${name}`));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`murano:${name}`, JSON.stringify(value));
  } catch {
    // Nothing depends on it.
  }
}
