"use client";
import {
  type ComponentType,
  type ReactNode,
  Suspense,
  useEffect,
  useEffectEvent,
  useState,
  useSyncExternalStore,
} from "react";
import { flattenPlugins, type Plugin } from "../define/plugin.ts";
import { StepwellError } from "../errors.ts";
import { isRoute } from "../transport/transport.ts";
import { type EngineSource, loadEngine } from "../wasm/load.ts";
import { compositionOf, swapPlugins } from "../world/swap.ts";
import { Boundary } from "./boundary.ts";
import { SessionContext, useSession } from "./context.ts";
import { type InputOptions, steer } from "./input/steering.ts";
import { useLifetime } from "./lifetime.ts";
import { play, type PlayOptions } from "./play.ts";
import { asError, type Session } from "./session.ts";
import { HudOutlet } from "./stage/hud.tsx";

export interface GameProps extends PlayOptions {
  /** The scene's `<Canvas>` and the HUD. They mount once the world is ready. */
  readonly children?: ReactNode;
  /** Shown while the engine loads, the room answers or a child suspends. */
  readonly loading?: ReactNode;
  /** Shown in the children's place when loading fails, the room closes, or a system or a component throws. */
  readonly renderError?: (error: Error, retry: () => void) => ReactNode;
  /** Hears of the same errors, and of a save that failed. They go to the console unless it is given. */
  readonly onError?: (error: Error) => void;
  /** Other keys for the player's character, or `false` for none. */
  readonly input?: InputOptions | false;
  /** Where `stepwell.wasm` is, if not beside the package's code. */
  readonly engine?: EngineSource;
}

/** Loads the engine, makes a world of `plugins` or joins `room`, and steps it on every frame. */
export function Game(props: GameProps): ReactNode {
  const plugins = flattenPlugins(props.plugins ?? []);
  const { room, seed, buildId, credentials } = props;
  const slot = props.save && [props.save.world, props.save.player];
  const [attempt, setAttempt] = useState(0);
  // Whatever else changes, the world stays, so the list may be written inline.
  const identity = JSON.stringify([compositionOf(plugins), room, seed, buildId, credentials, slot, attempt]);
  return <OneGame key={identity} {...props} plugins={plugins} retry={() => setAttempt(attempt + 1)} />;
}

const showMessage = (error: Error) => <p role="alert">{error.message}</p>;
const never = () => () => {};

function OneGame(props: GameProps & { plugins: Plugin[]; retry: () => void }): ReactNode {
  const { plugins, children, loading, renderError = showMessage, onError = console.error, latency } = props;
  const { session, failure } = useStart(props);
  const read = () =>
    session?.error ?? session?.page?.error ?? (session && session.page?.status !== "connecting");
  const state = useSyncExternalStore(session?.watch ?? never, read, read);
  // Her room has gone and her route has found another, which needs a new world.
  const hasMoved = isRoute(props.room) && state instanceof StepwellError && state.code === "room-restarted";
  const error = failure ?? (state instanceof Error && !hasMoved ? state : undefined);
  const playing = state === true ? session : undefined;

  const rejoin = useEffectEvent(props.retry);
  useEffect(() => {
    if (hasMoved) rejoin();
  }, [hasMoved]);

  const report = useEffectEvent(onError);
  useEffect(() => {
    if (error) report(error);
  }, [error]);

  useEffect(() => {
    // An edit may have mended the system that threw.
    if (session && swapPlugins(session.world, plugins)) session.resume();
  }, [session, plugins]);

  const { latencyMs = 0, jitterMs = 0 } = latency ?? {};
  useEffect(() => session?.page?.setLatency({ latencyMs, jitterMs }), [session, latencyMs, jitterMs]);

  const show = (thrown: Error) => renderError(thrown, props.retry);
  if (error) return show(error);
  if (!playing) return loading;
  return (
    <Boundary fallback={show} onError={onError}>
      <SessionContext value={playing}>
        {props.input !== false && <Steering options={props.input ?? {}} />}
        <Suspense fallback={loading}>
          {[...new Set(plugins)].reduceRight(
            wrap,
            <>
              {children}
              <HudOutlet />
            </>,
          )}
        </Suspense>
      </SessionContext>
    </Boundary>
  );
}

function Steering({ options }: { options: InputOptions }): undefined {
  const { world, controls } = useSession();
  useLifetime(options, () => steer(world, controls, options));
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
      .then(async () => {
        if (ended) return;
        let session;
        [session, stop] = begin();
        if (session.ready) await session.ready;
        if (!ended) setStarted({ session });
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
