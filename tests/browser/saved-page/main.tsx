// A game with no room and no `save` store, whose one button moves a coin from a chest to her wallet.
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { ControlledTrait, definePlugin, defineTrait } from "stepwell";
import { behaviours, creditWallet, debitWallet, WalletTrait } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import { CharacterSpawn, Entity, Game, useQuery, useTrait } from "stepwell/react";
import { indexedDbStore } from "stepwell/saves";

const ChestTrait = defineTrait("chest");
const chests = definePlugin({
  name: "chests",
  save: { version: 1, scope: "world", entities: { with: ChestTrait, traits: [WalletTrait] } },
});
const treasure = WalletTrait({ balances: [{ currency: "coins", amount: 10 }] });

function Coins() {
  const [[her], [chest]] = [useQuery(ControlledTrait), useQuery(ChestTrait)];
  const amounts = [useTrait(her, WalletTrait), useTrait(chest, WalletTrait)].map(
    (wallet) => wallet?.balances[0]?.amount ?? 0,
  );
  return (
    <button onClick={() => debitWallet(chest, 1) && creditWallet(her, 1)}>{amounts.join(" and ")}</button>
  );
}

const root = createRoot(document.getElementById("root")!);
const render = (key: number) =>
  root.render(
    <StrictMode>
      <Game
        key={key}
        plugins={[characters(), behaviours(), chests]}
        save={{ everySeconds: Number(location.hash.slice(1)) }}
      >
        <CharacterSpawn />
        <Entity collider={{ shape: { kind: "box", size: [9, 1, 9] } }} position={[0, -0.5, 0]} />
        <Entity name="chest" traits={[ChestTrait, treasure]} />
        <Coins />
        <a onClick={() => render(key + 1)}>mount {key}</a>
      </Game>
    </StrictMode>,
  );
render(1);
Object.assign(window, { indexedDbStore });
