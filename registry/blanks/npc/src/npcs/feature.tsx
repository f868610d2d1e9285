import { dialog, Npc } from "stepwell/npcs";

const displayName = "Feature";

const greeting = dialog("npc:feature", { speaker: displayName })
  .node("line1", { line: "Lines" })
  .start();

export function Feature() {
  return (
    <Npc name={displayName} position={[0, 0, 0]} dialog={greeting}>
      <mesh position-y={0.9} castShadow>
        <capsuleGeometry args={[0.35, 1.1]} />
        <meshStandardMaterial color="#d9a066" />
      </mesh>
    </Npc>
  );
}
