import { describeListing, listRegistry } from "../../kits/listing.ts";
import { defineCliCommand } from "../command.ts";

export default defineCliCommand({
  details: `STEPWELL_REGISTRY, or "stepwell": { "registry" } in package.json, names another folder or URL.`,
  run: (_, { cwd }) => listRegistry(cwd),
  print: describeListing,
});
