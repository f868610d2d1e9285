"use client";
import { Fragment, type ReactNode, use, useLayoutEffect, useRef } from "react";
import { wrongArgument } from "../../errors.ts";
import { EntityContext, useHeadless } from "../context.ts";
import { HUD_RULES } from "./hud-rules.ts";
import { useSheet } from "./sheet.ts";
import { AREAS, type HudArea } from "./areas.ts";
import { useStage } from "./stage.ts";
import { useEntrance, useExit } from "./tunnel.ts";

export interface HudProps {
  /** What shares an area is stacked. "over" is the whole canvas, behind the others. "top-left" unless given. */
  readonly area?: HudArea;
  readonly children?: ReactNode;
}

/** Shows DOM elements over the game's canvas, from anywhere in `<Game>`. Headless, it shows nothing. */
export function Hud({ area = "top-left", children }: HudProps): ReactNode {
  if (area !== "over" && !AREAS.includes(area))
    throw wrongArgument("<Hud>", `an area: ${AREAS.join(", ")} or over`, area);
  const node = <EntityContext value={use(EntityContext)}>{children}</EntityContext>;
  useEntrance(useStage().hud, useHeadless() ? undefined : { area, node });
  return null;
}

/** Where every `<Hud>` of a game comes out. */
export function HudOutlet(): ReactNode {
  const entries = useExit(useStage().hud);
  const nodesIn = (area: HudArea) =>
    entries.map(([key, entry]) => entry.area === area && <Fragment key={key}>{entry.node}</Fragment>);
  return (
    entries.length > 0 && (
      <Overlay>
        <div className="stepwell-over">{nodesIn("over")}</div>
        <div className="stepwell-grid">
          {AREAS.map((area) => (
            <div key={area} className="stepwell-area" data-area={area}>
              {nodesIn(area)}
            </div>
          ))}
        </div>
      </Overlay>
    )
  );
}

/** Covers the canvas, wherever the page has put it, and with none the viewport. */
function Overlay({ children }: { children: ReactNode }): ReactNode {
  const stage = useStage();
  const element = useRef<HTMLDivElement>(null);
  useSheet(HUD_RULES);
  useLayoutEffect(() => {
    const own = element.current!;
    let [left, top] = [0, 0];
    return stage.follow(() => {
      const canvas = stage.canvas?.gl.domElement;
      if (!(canvas instanceof Element)) return;
      own.style.position = "absolute";
      const [wanted, now] = [canvas.getBoundingClientRect(), own.getBoundingClientRect()];
      const misses = (["left", "top", "width", "height"] as const).map((side) => wanted[side] - now[side]);
      if (misses.every((miss) => Math.abs(miss) < 0.5)) return;
      [left, top] = [left + misses[0], top + misses[1]];
      const [width, height] = [`${wanted.width}px`, `${wanted.height}px`];
      Object.assign(own.style, { inset: `${top}px auto auto ${left}px`, width, height });
    });
  }, [stage]);
  return (
    <div ref={element} className="stepwell-hud">
      {children}
    </div>
  );
}
