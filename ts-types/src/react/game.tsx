import {
  type ComponentType,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useState,
  useSyncExternalStore,
} from "react";
import { flattenPlugins, type Plugin } from "../define/plugin.ts";
import { type EngineSource, loadEngine } from "../wasm/load.ts";
import { compositionOf, swapPlugins } from "../world/swap.ts";
import { SessionContext } from "./context.ts";
import { type KeyboardOptions, listenToKeys } from "./keyboard.ts";
import { play, type PlayOptions } from "./play.ts";
import { asError, type Session } from "./session.ts";
import { HudOutlet } from "./stage/hud.tsx";

export interface GameProps extends PlayOptions {
  /** The scene's `<Canvas>` and the HUD. They mount once the world is ready. */
  readonly children?: ReactNode;
  /** Shown while the engine loads and the room answers. */
  readonly loading?: ReactNode;
  /** Shown in the children's place when loading fails, the room closes or a system throws. */
  readonly renderError?: (error: Error) => ReactNode;
  /** Hears of the same errors. They go to the console unless it is given. */
  readonly onError?: (error: Error) => void;
  /** Other keys for the player's character, or `false` for none. */
  readonly keyboard?: KeyboardOptions | false;
  /** Where `stepwell.wasm` is, if not beside the package's code. */
  readonly engine?: EngineSource;
}

/** Loads the engine, makes a world of `plugins` or joins `room`, and steps it on every frame. */
export function Game(props: GameProps): ReactNode {
  const plugins = flattenPlugins(props.plugins ?? []);
  const { room, seed, buildId, credentials } = props;
  // Whatever else changes, the world stays, so the list may be written inline.
  const identity = JSON.stringify([compositionOf(plugins), room, seed, buildId, credentials]);
  return <OneGame key={identity} {...props} plugins={plugins} />;
}

const showMessage = (error: Error) => <p role="alert">{error.message}</p>;
const never = () => () => {};

function OneGame(props: GameProps & { plugins: Plugin[] }): ReactNode {
  const { plugins, children, loading, renderError = showMessage, onError = console.error, latency } = props;
  const { session, failure } = useStart(props);
  const read = () =>
    session?.error ?? session?.page?.error ?? (session && session.page?.status !== "connecting");
  const state = useSyncExternalStore(session?.watch ?? never, read, read);
  const error = failure ?? (state instanceof Error ? state : undefined);
  const playing = state === true ? session : undefined;

  const report = useEffectEvent(onError);
  useEffect(() => void (error && report(error)), [error]);

  useEffect(() => {
    // An edit may have mended the system that threw.
    if (session && swapPlugins(session.world, plugins)) session.resume();
  }, [session, plugins]);

  const { latencyMs = 0, jitterMs = 0 } = latency ?? {};
  useEffect(() => session?.page?.setLatency({ latencyMs, jitterMs }), [session, latencyMs, jitterMs]);

  const keys = JSON.stringify(props.keyboard ?? {});
  useEffect(() => {
    const options = JSON.parse(keys) as KeyboardOptions | false;
    return playing && options && !playing.world.destroyed ? listenToKeys(playing.world, options) : undefined;
  }, [playing, keys]);

  if (error) return renderError(error);
  if (!playing) return loading;
  return (
    <SessionContext value={playing}>
      {[...new Set(plugins)].reduceRight(
        wrap,
        <>
          {children}
          <HudOutlet />
        </>,
      )}
    </SessionContext>
  );
}

function wrap(children: ReactNode, { component }: Plugin): ReactNode {
  const Component = component as ComponentType<{ children?: ReactNode }> | undefined;
  return Component ? <Component>{children}</Component> : children;
}

function useStart(props: GameProps): { session?: Session; failure?: Error } {
  const [started, setStarted] = useState({});
  const load = useEffectEvent(() => loadEngine(props.engine));
  const begin = useEffectEvent(() => play(props));
  useEffect(() => {
    // StrictMode's first mount has ended by the time the engine answers, so it starts nothing.
    let ended = false;
    let stop: (() => void) | undefined;
    load()
      .then(() => {
        if (ended) return;
        let session;
        [session, stop] = begin();
        setStarted({ session });
      })
      .catch((error: unknown) => ended || setStarted({ failure: asError(error) }));
    return () => {
      ended = true;
      setStarted({});
      stop?.();
    };
  }, []);
  return started;
}
