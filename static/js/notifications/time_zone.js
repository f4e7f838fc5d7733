// Tells a form the browser's time zone, in which notices give their deadlines.

export const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const field of document.querySelectorAll("input[name=zone]")) field.value = zone;
