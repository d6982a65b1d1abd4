// An owner's page remembers the rivals that were picked in this browser, and opens with them next time.
import { storedList } from "./stored.js";

const picks = storedList("rivals");
const { hotel, picked } = document.getElementById("rivals").dataset;
const others = () => picks.all().filter((entry) => entry.id !== hotel);
const remembered = picks.all().find((entry) => entry.id === hotel);
const address = new URL(location);

if (picked) {
  picks.keep([...others(), { id: hotel, rivals: picked.split(",") }]);
} else if (address.searchParams.has("usual") || address.searchParams.has("rival")) {
  picks.keep(others());
} else if (remembered && !address.searchParams.has("add")) {
  for (const rival of remembered.rivals) address.searchParams.append("rival", rival);
  location.replace(address);
}
