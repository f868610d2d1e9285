// The sky and its light, which sink from sunset into night as the levels go on.
import { useFrame } from "@react-three/fiber";
import { useRef } from "react";
import { useTrait, useWorld } from "stepwell/react";
import { RoundTrait } from "stepwell/rounds";
import {
  BackSide,
  Color,
  type DirectionalLight,
  type Fog,
  type HemisphereLight,
  ShaderMaterial,
} from "three";
import type { NightName } from "../rounds/nights.ts";
import { HASH, time } from "./materials.ts";

const hour = (horizon: string, zenith: string, sun: string, shade: string) => ({
  horizon: new Color(horizon),
  zenith: new Color(zenith),
  sun: new Color(sun),
  shade: new Color(shade),
});

const HOURS = {
  dusk: hour("#ffb27a", "#5a4f9e", "#ffc890", "#a79be6"),
  moonrise: hour("#d9708a", "#232663", "#e08f80", "#7c7fd6"),
  eclipse: hour("#5c3380", "#0b0d2e", "#7484c9", "#6660b8"),
} satisfies Record<NightName, object>;

const dome = new ShaderMaterial({
  side: BackSide,
  depthWrite: false,
  uniforms: {
    time,
    horizon: { value: HOURS.dusk.horizon.clone() },
    zenith: { value: HOURS.dusk.zenith.clone() },
  },
  vertexShader: `
    varying vec3 ray;
    void main() {
      ray = position;
      gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.)).xyww;
    }`,
  fragmentShader: `
    uniform vec3 horizon, zenith;
    uniform float time;
    varying vec3 ray;
    ${HASH}
    void main() {
      vec3 to = normalize(ray);
      float bearing = atan(to.x, to.z);
      vec3 colour = mix(horizon, zenith, smoothstep(0., .55, sqrt(max(to.y, 0.)) - .12));
      float cloud = sin(to.y * 46. + 2. * sin(bearing * 5. + time * .02)) * sin(bearing * 3. + to.y * 20.);
      colour = mix(colour, horizon * 1.1, .45 * smoothstep(.45, .9, cloud) * (1. - smoothstep(.1, .4, to.y)));
      vec2 stars = vec2(bearing, to.y) * 70.;
      float star = step(.97, hash(floor(stars))) * (1. - smoothstep(.03, .14, length(fract(stars) - .5)));
      colour += star * max(0., .9 - 3. * colour.r);
      float moon = distance(to, normalize(vec3(.4, .1, -1.)));
      colour += vec3(1., .9, .75) * (.8 * (1. - smoothstep(.026, .028, moon)) + .16 * exp(-moon * 14.));
      gl_FragColor = vec4(colour, 1.);
      #include <colorspace_fragment>
    }`,
});

export function Sky() {
  const night = useTrait(useWorld(), RoundTrait, ({ level }) => level as NightName) ?? "dusk";
  const sun = useRef<DirectionalLight>(null!);
  const shade = useRef<HemisphereLight>(null!);
  const fog = useRef<Fog>(null!);

  useFrame((_, seconds) => {
    const [wanted, share] = [HOURS[night], 1 - Math.exp(-seconds)];
    time.value += seconds;
    fog.current.color.copy(dome.uniforms.horizon.value.lerp(wanted.horizon, share));
    dome.uniforms.zenith.value.lerp(wanted.zenith, share);
    sun.current.color.lerp(wanted.sun, share);
    shade.current.color.lerp(wanted.shade, share);
  });

  return (
    <>
      <fog ref={fog} attach="fog" args={[HOURS.dusk.horizon, 38, 230]} />
      <mesh material={dome} renderOrder={1} frustumCulled={false}>
        <boxGeometry args={[9, 9, 9]} />
      </mesh>
      <hemisphereLight ref={shade} args={[HOURS.dusk.shade, "#c98f78", 1.9]} />
      <directionalLight
        ref={sun}
        args={[HOURS.dusk.sun, 3.2]}
        position={[-42, 27, 22]}
        castShadow
        shadow-mapSize={[2048, 2048]}
        shadow-normalBias={0.06}
      >
        <orthographicCamera attach="shadow-camera" args={[-36, 36, 26, -22, 10, 100]} />
      </directionalLight>
    </>
  );
}
