// @vitest-environment jsdom
import { createContext, type ReactNode, use } from "react";
import { definePlugin } from "stepwell";
import { Game, Hud } from "stepwell/react";
import { expect, onTestFinished, test, vi } from "vitest";
import { loaded, mount } from "../react/page.tsx";
import { textOf } from "./hud.tsx";

const Trail = createContext("");
const Told = () => use(Trail);

function marker(name: string) {
  function Marker({ children }: { children?: ReactNode }) {
    return (
      <Trail value={`${use(Trail)}/${name}`}>
        {children}
        <Hud area="top">{name} </Hud>
      </Trail>
    );
  }
  return definePlugin({ name, component: Marker });
}

test("components wrap the children and the HUD in list order, each once", async () => {
  const [first, second] = [marker("first"), marker("second")];
  mount(
    <Game plugins={[second, [first, second]]}>
      <main>
        <Told />
      </main>
      <Hud area="bottom">
        <Told />
      </Hud>
    </Game>,
  );
  await loaded();
  expect([textOf("main"), textOf("[data-area=bottom]")]).toEqual(["/second/first", "/second/first"]);
  expect(textOf("[data-area=top]")).toBe("first second ");
});

test("a game with nothing in its HUD adds no element, and a wrong area is named", async () => {
  const { element, render } = mount(<Game>scene</Game>);
  await loaded();
  expect(element.innerHTML).toBe("scene");
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  render(
    <Game onError={() => {}}>
      <Hud area={"middle" as never} />
    </Game>,
  );
  expect(element.textContent).toContain('or over, not "middle"');
});
