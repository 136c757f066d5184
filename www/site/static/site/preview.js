// Browsers load no module from a file:// page, so this classic script says what to do instead.
if (location.protocol === "file:") {
  const notice = document.createElement("p");
  notice.className = "notice";
  notice.setAttribute("role", "alert");
  notice.textContent =
    "Browsers do not run widgets on a page opened from a file. To preview, run “npx serve” in the site's folder and open the address that it prints.";
  document.querySelector("main").prepend(notice);
}
