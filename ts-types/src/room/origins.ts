// Which sites' pages may connect. A browser says where a page is from, and the page cannot change that.
import { wrongArgument } from "../errors.ts";

/** Origins such as `"https://play.example"`, a test of one, or `"any"`. */
export type Origins = readonly string[] | ((origin: string) => boolean) | "any";

export const isLoopback = (host: string) => /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/.test(host);

/** With no `origins`, a server on loopback takes pages from loopback, and another takes those of its own host. */
export function originCheck(origins: Origins | undefined, listeningOn: string) {
  const listed = Array.isArray(origins) ? (origins as readonly string[]) : undefined;
  if (
    listed
      ? !listed.every((origin) => URL.parse(origin)?.origin === origin)
      : !["undefined", "function"].includes(typeof origins) && origins !== "any"
  ) {
    throw wrongArgument("origins", 'a list such as ["https://play.example"], a function, or "any"', origins);
  }
  return (origin: string | undefined, host = ""): boolean => {
    // What is not a browser could claim any origin, so there is nothing to check.
    if (origin === undefined || origins === "any") return true;
    if (typeof origins === "function") return origins(origin);
    if (listed) return listed.includes(origin);
    const from = URL.parse(origin)?.hostname;
    if (!from) return false;
    return isLoopback(listeningOn) ? isLoopback(from) : from === URL.parse(`http://${host}`)?.hostname;
  };
}
