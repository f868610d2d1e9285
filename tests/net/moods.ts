// Traits in several variants. Run as a process of its own, it is a page that reports what it was sent.
import { defineTrait, joinRoom, loadEngine, oneOf } from "stepwell";

export function defineMoods(variant: string) {
  const defineWeather = () => defineTrait("welcome.weather", { rain: 0 });
  if (variant === "plain") defineWeather();
  const feeling = variant === "swapped" ? oneOf("cross", "calm") : oneOf("calm", "cross");
  const MoodTrait = defineTrait("welcome.mood", variant === "extra" ? { feeling, since: 0 } : { feeling });
  if (variant !== "plain") defineWeather();
  return MoodTrait;
}

if (import.meta.main) {
  const [url, variant] = process.argv.slice(2);
  const MoodTrait = defineMoods(variant);
  defineTrait("welcome.onlyOnThePage", { shine: 0 });
  await loadEngine();
  const page = joinRoom({ url });
  page.ready.catch((error: Error) => process.send!({ error: error.message }));
  page.world.onAdd(MoodTrait, (entity) => process.send!(entity.get(MoodTrait)!));
  setInterval(() => page.advance(performance.now()), 16);
}
