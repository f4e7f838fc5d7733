// Names the user to whom this page was shown in all that it sends. The server refuses it for anyone else.

const pageUser = document.querySelector('meta[name="page-user"]').content;
// On a shared device: the seat that has lifted the curtain, if any.
export const liftedSeat = pageUser.split("-seat-")[1];
export const PAGE_USER_HEADER = { "Page-User": pageUser };

// The server puts the field only into the forms of a whole page, not into those that are pushed later.
document.addEventListener("formdata", ({ target, formData }) => target.method === "post" && formData.set("page_user", pageUser));
document.addEventListener("htmx:configRequest", ({ detail }) => Object.assign(detail.headers, PAGE_USER_HEADER));
