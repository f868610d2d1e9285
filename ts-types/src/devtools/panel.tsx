"use client";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { useHeadless, useWorld } from "../react/context.ts";
import { Hud } from "../react/stage/hud.tsx";
import { InCanvas } from "../react/stage/in-canvas.tsx";
import { useSheet } from "../react/stage/sheet.ts";
import { titleOf } from "../views/reading.ts";
import { moveFocus, useFreePointer, useShortcut } from "../views/shortcuts.ts";
import { Abilities } from "./abilities.tsx";
import { Entities } from "./entities.tsx";
import { useLinkHistory } from "./link.ts";
import { Network } from "./network.tsx";
import { ColliderOverlay, NavmeshOverlay } from "./overlays.tsx";
import { Profile } from "./profile.tsx";
import { RULES } from "./rules.ts";
import { Wiki } from "./wiki.tsx";

const TABS = { entities: Entities, wiki: Wiki, profile: Profile, abilities: Abilities, network: Network };
const OVERLAYS = { colliders: ColliderOverlay, navmesh: NavmeshOverlay };
export type DevtoolsTab = keyof typeof TABS;

export interface DevtoolsProps {
  /** Whether it starts open. */
  readonly open?: boolean;
  /** The tab that it starts on. */
  readonly tab?: DevtoolsTab;
  /** The overlays that start on. */
  readonly overlays?: readonly (keyof typeof OVERLAYS)[];
  /** What opens and closes it: the backquote unless given. */
  readonly keys?: readonly string[];
}

export const Panel = (props: DevtoolsProps): ReactNode => !useHeadless() && <Shown {...props} />;

function Shown({ keys = ["Backquote"], ...start }: DevtoolsProps): ReactNode {
  const world = useWorld();
  const history = useLinkHistory();
  const [open, setOpen] = useState(start.open ?? false);
  const [wanted, setTab] = useState(start.tab);
  const [overlays, setOverlays] = useState<ReadonlySet<string>>(new Set(start.overlays));
  useSheet(RULES);
  useShortcut(keys, () => setOpen(!open));
  const casts = world.plugins.some(({ name }) => name === "abilities");
  const tabs = (Object.keys(TABS) as DevtoolsTab[]).filter((name) => casts || name !== "abilities");
  const tab = tabs.find((name) => name === wanted) ?? tabs[0];
  const Tab = TABS[tab];
  return (
    <>
      <InCanvas>
        {Object.entries(OVERLAYS).map(([name, Overlay]) => overlays.has(name) && <Overlay key={name} />)}
      </InCanvas>
      <Hud area="over">
        {open ? (
          <Frame>
            <header onKeyDown={moveFocus}>
              <div role="tablist">
                {tabs.map((name) => (
                  <button
                    key={name}
                    type="button"
                    role="tab"
                    aria-selected={name === tab}
                    onClick={() => setTab(name)}
                  >
                    {titleOf(name)}
                  </button>
                ))}
              </div>
              <button type="button" aria-label="Close devtools" onClick={() => setOpen(false)}>
                ×
              </button>
            </header>
            <div key={tab} role="tabpanel" aria-label={titleOf(tab)} tabIndex={0}>
              <Tab history={history} />
            </div>
            <footer>
              {Object.keys(OVERLAYS).map((name) => (
                <label key={name}>
                  <input
                    type="checkbox"
                    checked={overlays.has(name)}
                    onChange={() => setOverlays(overlays.symmetricDifference(new Set([name])))}
                  />
                  {titleOf(name)}
                </label>
              ))}
            </footer>
          </Frame>
        ) : (
          <button type="button" className="stepwell-devtools-handle" onClick={() => setOpen(true)}>
            Devtools
          </button>
        )}
      </Hud>
    </>
  );
}

/** Keys that work its controls stop here, and do not move her. */
const keep = (event: KeyboardEvent) => /^(Arrow|Space|Enter)/.test(event.code) && event.stopPropagation();

function Frame({ children }: { children: ReactNode }): ReactNode {
  useFreePointer();
  return (
    <aside className="stepwell-devtools" aria-label="Devtools" onKeyDown={keep}>
      {children}
    </aside>
  );
}
