// What saved or dismissed hotels have in common. The verdicts on each hotel are the server's; this only counts them.
const FEWEST = 3;
const MOST = 0.75; // of the hotels in a list
const NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/** Each hotel is its `good` and `bad` traits. Gives wishes, each with its reason, the best founded first. */
export function suggestions(saved, dismissed) {
  const liked = shared(saved, dismissed, "good").map((trait) => worded(trait, "saved", "stand out for"));
  const disliked = shared(dismissed, saved, "bad").map((trait) => worded(trait, "dismissed", "are weak on"));
  return [...liked, ...disliked].sort((one, other) => other.count - one.count || one.places - other.places);
}

/** A trait that half of the opposite list has too does not explain the choice. */
function shared(hotels, opposite, side) {
  const placesIn = (list, id) => list.map((hotel) => hotel[side].findIndex((trait) => trait.id === id)).filter((place) => place >= 0);
  const traits = new Map(hotels.flatMap((hotel) => hotel[side]).map((trait) => [trait.id, trait]));
  return [...traits.values()]
    .map((trait) => ({ ...trait, at: placesIn(hotels, trait.id) }))
    .filter(({ at }) => at.length >= Math.max(FEWEST, MOST * hotels.length))
    .filter(({ id }) => placesIn(opposite, id).length < Math.max(opposite.length / 2, 1))
    .map(({ id, label, at }) => ({ id, label, count: at.length, of: hotels.length, places: at.reduce((sum, place) => sum + place) }));
}

function worded(trait, done, verdict) {
  const [count, of] = [trait.count, trait.of].map((number) => NUMBERS[number] ?? String(number));
  const which = count === of ? `All ${of}` : `${count[0].toUpperCase()}${count.slice(1)} of the ${of}`;
  return { ...trait, reason: `${which} hotels that you ${done} ${verdict} ${trait.label}.` };
}
