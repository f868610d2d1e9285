"use client";
// `stepwell/devtools`: a panel that shows a running game's insides.
import type { ReactNode } from "react";
import { type DevtoolsProps, Panel } from "./panel.tsx";

export type { DevtoolsProps, DevtoolsTab } from "./panel.tsx";

/** Put it anywhere in `<Game>`. A production build leaves it out, by the same flag as React's own checks. */
export const Devtools: (props: DevtoolsProps) => ReactNode =
  process.env.NODE_ENV === "production" ? () => null : Panel;
