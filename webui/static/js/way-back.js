// A page that was reached by an address with no search in it still leads back to this tab's last results.
const KEY = "staymatch.results";

const links = document.getElementById("site-links");
const back = document.getElementById("way-back");

function remember() {
  sessionStorage.setItem(KEY, links.dataset.search);
}

function recall() {
  const search = sessionStorage.getItem(KEY);
  if (search === null || links.dataset.search) return;
  links.dataset.search = search;
  back.search = search;
  back.querySelector("span").textContent = back.dataset.known;
}

function tend() {
  try {
    if (document.getElementById("results")) remember();
    else if (back) recall();
  } catch {
    // The browser forbids storage, and links still carry the search.
  }
}

document.addEventListener("swapped", tend);
addEventListener("pageshow", tend);
tend();
