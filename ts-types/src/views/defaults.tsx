import type { ComponentType, ReactNode } from "react";
import type { DefaultViews } from "../define/engine-plugin.ts";
import { useSession } from "../react/context.ts";
import { useWatched } from "../react/watch.ts";

/** A plugin's component: its children, and each view that its options leave on. */
export function defaultViews<Name extends string>(
  plugin: string,
  views: Readonly<Record<Name, ComponentType>>,
): DefaultViews<Name> {
  // One component serves every call of the factory, so an inline list remounts nothing.
  function Views({ children }: { children?: ReactNode }): ReactNode {
    const { world, headless } = useSession();
    const shown = useWatched(() => world.plugins.find(({ name }) => name === plugin)?.views);
    return (
      <>
        {children}
        {!headless &&
          shown?.map((name) => {
            const View: ComponentType = views[name as Name];
            return <View key={name} />;
          })}
      </>
    );
  }
  return { names: Object.keys(views) as Name[], component: Views };
}
