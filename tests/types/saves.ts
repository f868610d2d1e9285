// A save's data takes its type from its schema, and its scope decides whether there is a character.
import { definePlugin, type PluginList } from "stepwell";
import { z } from "zod";

const schema = z.object({ since: z.string().transform((text) => new Date(text)) });

const diary = definePlugin({
  name: "diary",
  save: {
    version: 1,
    schema,
    read: ({ player }) => ({ since: player }),
    restore: ({ character }, { since }) => character.id + since.getTime(),
  },
});

const calendar = definePlugin({
  name: "calendar",
  save: {
    version: 1,
    scope: "world",
    schema,
    // @ts-expect-error: the schema takes text.
    read: ({ world }) => ({ since: world.tick }),
    // @ts-expect-error: the world's save has no character.
    restore: ({ character }) => character,
  },
});

export const plugins: PluginList = [diary, calendar];
