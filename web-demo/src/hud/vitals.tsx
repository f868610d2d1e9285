// Her health, stamina and purse, and the two things that restore her.
import { HealthBar, useHealth, useWallet } from "stepwell/behaviours";
import { useCooldown } from "stepwell/cooldowns";
import { inventory, useItemCount } from "stepwell/inventory";
import { Hud, useCharacter, useCommand, useKeys, useTrait } from "stepwell/react";
import { dash, SECOND_WIND, StaminaTrait } from "../behaviours/dash.plugin.ts";
import { ItemIcon } from "../items/looks.tsx";
import { mango } from "../items/treasure.ts";

export function Vitals() {
  const isDown = useHealth()?.downed;
  return (
    <>
      <Hud area="top-left">
        <div className="health">
          <HealthBar color="#c9274b" />
        </div>
        <Stamina />
        <div className="pouch">
          <Coins />
          <Mango />
          <SecondWind />
        </div>
      </Hud>
      <Hud area="over">
        <div className="vignette" data-down={isDown} />
      </Hud>
    </>
  );
}

function Stamina() {
  const stamina = useTrait(useCharacter(), StaminaTrait, ({ current, maximum }) => ({
    value: Math.floor(current),
    max: maximum,
  }));
  return <progress className="stamina" aria-label="Stamina" {...stamina} />;
}

function Coins() {
  return (
    <output className="stepwell-panel coins" aria-label="Coins">
      {useWallet()}
    </output>
  );
}

function Mango() {
  const [held, cooldown] = [useItemCount(mango), useCooldown(`item:${mango}`)];
  const { send } = useCommand(inventory.commands.use);
  const eat = () => void send({ item: mango });
  useKeys(["KeyH", "GamepadUp"], (down) => down && eat());
  return (
    <button className="stepwell-button" title="Eat a mango" disabled={held === 0 || !!cooldown} onClick={eat}>
      <ItemIcon item={mango} /> {held} <kbd>H</kbd>
    </button>
  );
}

function SecondWind() {
  const cooldown = useCooldown(SECOND_WIND);
  const { send, refusal } = useCommand(dash.commands.secondWind);
  useKeys(["KeyR", "GamepadDown"], (down) => down && void send({}));
  return (
    <button className="stepwell-button" disabled={!!cooldown} title={refusal} onClick={() => void send({})}>
      Second wind <kbd>R</kbd>
    </button>
  );
}
