// Three.js's own lit materials, each with a few lines of GLSL added, so that the game needs no textures.
import {
  AdditiveBlending,
  DataTexture,
  LinearFilter,
  type Material,
  MeshLambertMaterial,
  MeshPhongMaterial,
} from "three";
import { palette } from "./palette.ts";

/** Seconds, for whatever ripples or sways. */
export const time = { value: 0 };

export const HASH = "float hash(vec2 p) { return fract(sin(dot(p, vec2(127.1, 311.7))) * 43758.5453); }";

/** `vertex` may move `transformed`. `surface` may change `diffuseColor`, `normal` and `light`, at `place`. */
function extended<Base extends Material>(material: Base, { vertex = "", surface = "" }): Base {
  const shared = "uniform float time; varying vec3 place; varying float shine;";
  material.customProgramCacheKey = () => vertex + surface;
  material.onBeforeCompile = (shader) => {
    shader.uniforms.time = time;
    shader.vertexShader = `${shared} attribute float glow;\n${shader.vertexShader}`.replace(
      "#include <project_vertex>",
      `${vertex}
      shine = glow;
      place = (modelMatrix * vec4(transformed, 1.)).xyz;
      #include <project_vertex>`,
    );
    shader.fragmentShader = `${shared} ${HASH}\n${shader.fragmentShader}`.replace(
      "#include <emissivemap_fragment>",
      `vec3 light = diffuseColor.rgb * shine;
      float rim = pow(1. - abs(dot(normal, normalize(vViewPosition))), 2.);
      ${surface}
      totalEmissiveRadiance += light;`,
    );
  };
  return material;
}

const painted = () => new MeshLambertMaterial({ vertexColors: true, flatShading: true });

export const paint = extended(painted(), {});

/** For people, who must stand out in shade as well as in sun. */
export const cloth = extended(painted(), { surface: "light += diffuseColor.rgb * (.22 + .35 * rim);" });

/** For instanced monsters, which bob as they drift and are edged with violet. */
export const smoke = extended(painted(), {
  vertex: `
    float beat = time * 5. + instanceMatrix[3].x + instanceMatrix[3].z;
    transformed.y += .07 * sin(beat);
    transformed.x += .06 * sin(beat + 4. * transformed.y);`,
  surface: "light += vec3(.3, .1, .75) * rim;",
});

/** Courses of cut stone, darker at the foot of each tier and green near the water. */
export const masonry = extended(painted(), {
  surface: `
    bool level = abs(normalize(cross(dFdx(place), dFdy(place))).y) > .5;
    vec2 course = level ? place.xz / 1.5 + .37 : vec2((place.x + place.z) / 1.1, place.y / .5);
    vec2 blur = fwidth(course);
    course.x += .5 * floor(course.y);
    vec2 joint = smoothstep(.5 - .012 - blur, vec2(.5), abs(fract(course) - .5)) / (1. + 14. * blur);
    diffuseColor.rgb *= (.9 + .18 * hash(floor(course))) * (1. - .36 * max(joint.x, joint.y));
    if (!level && place.y < 0.) diffuseColor.rgb *= .68 + .32 * fract(place.y / 1.5);
    diffuseColor.rgb = mix(diffuseColor.rgb, vec3(.1, .2, .1), .6 * (1. - smoothstep(-5.9, -4.9, place.y)));`,
});

export const water = extended(
  new MeshPhongMaterial({
    color: palette.water,
    specular: "#887755",
    shininess: 90,
    transparent: true,
    opacity: 0.88,
  }),
  {
    surface: `
      vec2 swell = place.xz * 1.7;
      for (float fold = 1.; fold < 4.; fold++) swell += .6 / fold * sin(swell.yx * fold + time * .8 + fold);
      normal = normalize(normal + mat3(viewMatrix) * vec3(cos(swell.x), 0., cos(swell.y)) * .12);
      float crest = pow(1. - abs(sin(swell.x) + sin(swell.y)) / 2., 12.);
      light = diffuseColor.rgb * (.3 + .8 * crest) + vec3(.5, .25, .2) * rim * .4;`,
  },
);

function softSpot(size: number): DataTexture {
  const pixels = Uint8Array.from({ length: size * size * 4 }, (_, index) => {
    const [x, y] = [(index >> 2) % size, Math.floor(index / 4 / size)];
    const fromMiddle = Math.hypot(x + 0.5 - size / 2, y + 0.5 - size / 2) / (size / 2);
    return index % 4 < 3 ? 255 : 255 * Math.max(0, 1 - fromMiddle) ** 2.5;
  });
  return Object.assign(new DataTexture(pixels, size, size), { magFilter: LinearFilter, needsUpdate: true });
}

/** The props of a sprite's or a point's material that make it a halo of light. */
export const halo = { map: softSpot(64), blending: AdditiveBlending, transparent: true, depthWrite: false };
