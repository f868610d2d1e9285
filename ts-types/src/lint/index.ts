// `stepwell/lint`: a plugin in ESLint's format, which oxlint loads too.
import { traitSuffix } from "./trait-suffix.ts";

export default { meta: { name: "stepwell" }, rules: { "trait-suffix": traitSuffix } };
