// Plugins' components around a headless scene, which may read the contexts that they provide.
import { type ComponentType, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { Plugin } from "../../define/plugin.ts";
import { Boundary } from "../boundary.ts";

function Passed({ note }: { note: () => void }): undefined {
  useLayoutEffect(() => note(), [note]);
}

/** A component that needs a page, or that leaves out its children, is passed over: a room must have its scene. */
function Wrapper({ plugin, children }: { plugin: Plugin; children: ReactNode }): ReactNode {
  const Component = plugin.component as ComponentType<{ children?: ReactNode }>;
  const passed = useRef(false);
  const [isPassedOver, passOver] = useState(false);
  useLayoutEffect(() => passOver(!passed.current), []);
  if (isPassedOver) return children;
  function warn({ message }: Error): void {
    const fix = "put its DOM elements in <Hud>, and guard its effects with useHeadless()";
    console.warn(
      `The scene mounts without ${plugin.name}'s component, which threw with no page (${message}): ${fix}`,
    );
  }
  return (
    <Boundary key="tried" onError={warn} fallback={() => children}>
      <Component>
        <Passed note={() => void (passed.current = true)} />
        {children}
      </Component>
    </Boundary>
  );
}

export const wrapHeadless = (plugins: readonly Plugin[], scene: ReactNode): ReactNode =>
  plugins.reduceRight(
    (children, plugin) => (plugin.component ? <Wrapper plugin={plugin}>{children}</Wrapper> : children),
    scene,
  );
