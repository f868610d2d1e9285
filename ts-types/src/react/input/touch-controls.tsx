"use client";
// React sets a `style` prop through the CSSOM, which a Content-Security-Policy allows.
import {
  type CSSProperties,
  type PointerEvent,
  type ReactNode,
  useEffect,
  useRef,
  useSyncExternalStore,
} from "react";
import { useSession } from "../context.ts";
import { checkedKeys } from "./steering.ts";

export interface TouchButton {
  /** The key that it stands for. */
  readonly key: string;
  readonly label: ReactNode;
}

export interface TouchControlsProps {
  /** One that jumps, unless given. The first is nearest her thumb. */
  readonly buttons?: readonly TouchButton[];
  /** Whether they show. Unless given, they do where the main pointer is a finger. */
  readonly show?: boolean;
}

const STICK_PIXELS = 120;
const DEAD_ZONE = 0.1;
const edge = (side: string) => `calc(16px + env(safe-area-inset-${side}))`;

const DISC: CSSProperties = {
  display: "grid",
  placeItems: "center",
  boxSizing: "border-box",
  padding: 0,
  borderRadius: "50%",
  border: "2px solid rgb(255 255 255 / 45%)",
  background: "var(--stepwell-panel, rgb(16 20 28 / 45%))",
  color: "var(--stepwell-text, white)",
  font: "600 13px var(--stepwell-font, system-ui)",
  pointerEvents: "auto",
  touchAction: "none",
  userSelect: "none",
  WebkitUserSelect: "none",
  WebkitTapHighlightColor: "transparent",
};
const CORNER: CSSProperties = { position: "fixed", bottom: edge("bottom"), zIndex: 1 };
const STICK = { ...DISC, ...CORNER, left: edge("left"), width: STICK_PIXELS, height: STICK_PIXELS };
const KNOB: CSSProperties = {
  ...DISC,
  width: 52,
  height: 52,
  background: "rgb(255 255 255 / 55%)",
  pointerEvents: "none",
};
const BUTTON = { ...DISC, width: 60, height: 60 };
const BUTTONS: CSSProperties = {
  ...CORNER,
  right: edge("right"),
  maxWidth: `calc(100vw - ${STICK_PIXELS + 48}px)`,
  display: "flex",
  flexFlow: "row-reverse wrap-reverse",
  gap: 8,
  pointerEvents: "none",
};

const COARSE = "(pointer: coarse)";
function watchPointer(changed: () => void) {
  const media = matchMedia(COARSE);
  media.addEventListener("change", changed);
  return () => media.removeEventListener("change", changed);
}

/** An on-screen stick and buttons. It goes beside the `<Canvas>`. */
export function TouchControls({
  buttons = [{ key: "Space", label: "Jump" }],
  show,
}: TouchControlsProps): ReactNode {
  const isCoarse = useSyncExternalStore(
    watchPointer,
    () => matchMedia(COARSE).matches,
    () => false,
  );
  checkedKeys(
    "TouchControls",
    buttons.map(({ key }) => key),
  );
  if (!(show ?? isCoarse)) return null;
  return (
    <>
      <Stick />
      <div className="stepwell-touch-buttons" style={BUTTONS}>
        {buttons.map(({ key, label }) => (
          <Button key={key} code={key} label={label} />
        ))}
      </div>
    </>
  );
}

const capture = ({ currentTarget, pointerId }: PointerEvent) => currentTarget.setPointerCapture(pointerId);
const keepMenuShut = (event: { preventDefault(): void }) => event.preventDefault();

function Stick(): ReactNode {
  const { touchStick } = useSession().controls;
  const knob = useRef<HTMLDivElement>(null);

  function push(x: number, z: number) {
    Object.assign(touchStick, Math.hypot(x, z) < DEAD_ZONE ? [0, 0] : [x, z]);
    knob.current?.style.setProperty("translate", `${x * 34}px ${z * 34}px`);
  }

  function follow({ currentTarget, pointerId, clientX, clientY }: PointerEvent) {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const [x, z] = [clientX - left, clientY - top].map((offset) => (offset * 2) / width - 1);
    const length = Math.max(1, Math.hypot(x, z));
    push(x / length, z / length);
  }

  useEffect(() => () => void touchStick.fill(0), [touchStick]);
  return (
    <div
      className="stepwell-touch-stick"
      style={STICK}
      onPointerDown={(event) => (capture(event), follow(event))}
      onPointerMove={follow}
      onLostPointerCapture={() => push(0, 0)}
      onContextMenu={keepMenuShut}
    >
      <div ref={knob} style={KNOB} />
    </div>
  );
}

function Button({ code, label }: { code: string; label: ReactNode }): ReactNode {
  const { controls } = useSession();
  useEffect(() => () => controls.set(code, false), [controls, code]);
  return (
    <button
      type="button"
      className="stepwell-touch-button"
      style={BUTTON}
      onPointerDown={(event) => (capture(event), controls.set(code, true))}
      onLostPointerCapture={() => controls.set(code, false)}
      onContextMenu={keepMenuShut}
    >
      {label}
    </button>
  );
}
