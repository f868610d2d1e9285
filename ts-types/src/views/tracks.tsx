"use client";
import { type ReactNode, useMemo } from "react";
import { TrackMoverTrait, TrackTrait } from "../generated/handles.ts";
import { InCanvas } from "../react/stage/in-canvas.tsx";
import { useTrait } from "../react/state.ts";
import { sampleTrack } from "../rules/tracks.ts";
import type { Entity } from "../world/entity.ts";
import { shareOf, type Subject, useReading } from "./reading.ts";

export interface TrackProgress {
  readonly track: Entity;
  readonly distance: number;
  readonly speed: number;
  readonly laps: number;
  readonly finished: boolean;
  /** From 0 to 1, of the track or of this lap. */
  readonly progress: number;
}

/** `undefined` while she rides no track. */
export function useTrackMover(...of: Subject): TrackProgress | undefined {
  return useReading(of, (entity) => {
    const mover = entity.get(TrackMoverTrait);
    if (!mover?.track?.has(TrackTrait)) return undefined;
    const { track, distance, speed, laps, finished } = mover;
    return {
      track,
      distance,
      speed,
      laps,
      finished,
      progress: shareOf(distance, sampleTrack(track, 0).length),
    };
  });
}

export interface TrackLookProps {
  readonly track: Entity | undefined;
  readonly color?: string;
  /** A material, in place of the plain one. */
  readonly children?: ReactNode;
}

const METRES_A_PIECE = 0.5;
const MOST_PIECES = 20_000;

function ribbonOf(track: Entity) {
  const { length } = sampleTrack(track, 0);
  const pieces = Math.min(Math.ceil(length / METRES_A_PIECE), MOST_PIECES);
  const [positions, normals, indices] = [[] as number[], [] as number[], [] as number[]];
  for (let piece = 0; piece <= pieces; piece++) {
    const { position, right, up, width } = sampleTrack(track, (length * piece) / pieces);
    for (const side of [-width / 2, width / 2]) {
      positions.push(position.x + right.x * side, position.y + right.y * side, position.z + right.z * side);
      normals.push(up.x, up.y, up.z);
    }
    if (piece < pieces) indices.push(...[0, 1, 2, 1, 3, 2].map((corner) => piece * 2 + corner));
  }
  return [new Float32Array(positions), new Float32Array(normals), new Uint32Array(indices)];
}

/** Draws a track as a ribbon of its width. */
export function TrackLook({ track, color = "#c9b790", children }: TrackLookProps): ReactNode {
  const shape = useTrait(track, TrackTrait);
  const ribbon = useMemo(() => shape && track?.isAlive() && ribbonOf(track), [shape, track]);
  if (!ribbon) return null;
  return (
    <InCanvas>
      <mesh name="stepwell-track" receiveShadow frustumCulled={false}>
        <bufferGeometry>
          <bufferAttribute attach="attributes-position" args={[ribbon[0], 3]} />
          <bufferAttribute attach="attributes-normal" args={[ribbon[1], 3]} />
          <bufferAttribute attach="index" args={[ribbon[2], 1]} />
        </bufferGeometry>
        {children ?? <meshStandardMaterial color={color} side={2} polygonOffset polygonOffsetFactor={-1} />}
      </mesh>
    </InCanvas>
  );
}
