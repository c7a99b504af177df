// A link to a finding opens it.
addEventListener("hashchange", () => document.querySelector(".finding:target")?.setAttribute("open", ""));
