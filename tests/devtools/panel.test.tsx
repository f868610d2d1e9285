// @vitest-environment jsdom
import { act } from "react";
import { attach, definePlugin, hashWorld, NameTrait, SystemsTrait, TransformTrait } from "stepwell";
import { castAbility } from "stepwell/abilities";
import { HealthTrait } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import { Devtools } from "stepwell/devtools";
import { expect, test } from "vitest";
import { until } from "../react/page.tsx";
import { named, plugins } from "../views/glade/game.ts";
import { click, play, press, textOf } from "../views/hud.tsx";

const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];
const rows = () => all("[role=treeitem]");
const rowOf = (name: string) => rows().find((row) => row.textContent.includes(name))!;
const tabs = () => all("[role=tab]").map((tab) => tab.textContent);

function search(text: string): void {
  const field = document.querySelector("input[type=search]")!;
  Reflect.set(HTMLInputElement.prototype, "value", text, field);
  act(() => void field.dispatchEvent(new Event("input", { bubbles: true })));
}

test("the backquote opens it, with an ability inspector only where there are abilities", async () => {
  const { relist } = await play(<Devtools />);
  expect(tabs()).toEqual([]);
  await press("Backquote");
  expect(tabs()).toEqual(["Entities", "Wiki", "Profile", "Abilities", "Network"]);
  await click("Network");
  expect(textOf("[role=tabpanel]")).toContain("This game has no room");
  relist([characters()]);
  await until(() => expect(textOf(".stepwell-devtools-handle")).toBeDefined());
  await press("Backquote");
  expect(tabs()).not.toContain("Abilities");
});

test("the tree nests attachments, and shows a chosen entity's traits as they change", async () => {
  const { world, wolf } = await play(<Devtools open />);
  expect(textOf("[aria-label=Traits]")).toContain("rounds.round");
  attach(world.spawn(NameTrait({ name: "<b>collar</b>" }), TransformTrait), wolf);
  await until(() => expect(rowOf("grey-wolf").nextElementSibling?.textContent).toContain("<b>collar</b>"));
  expect(rowOf("collar").getAttribute("aria-level")).toBe("2");

  act(() => rowOf("grey-wolf").click());
  wolf.set(HealthTrait, { current: 37.25 });
  await until(() => expect(textOf("[aria-label=Traits]")).toContain("current37.25maximum100"));
  act(() => document.querySelector<HTMLElement>("[role=tree]")!.focus());
  await press("ArrowLeft");
  expect(rowOf("collar")).toBeUndefined();
  await press("ArrowDown");
  const next = named(world, "old-wolf");
  expect(textOf("[aria-label=Traits] h2")).toBe(`#${next.id}`);
  next.destroy();
  await until(() => expect(textOf("[aria-label=Traits]")).toContain("It has been destroyed"));
});

test("with 10,000 entities it draws few rows, scrolls to the last, and finds one by name, trait or id", async () => {
  const { world } = await play(<Devtools open />);
  const crowd = Array.from({ length: 10_000 }, (_, index) =>
    world.spawn(NameTrait({ name: `ant-${index}` })),
  );
  crowd[5000].add(HealthTrait);
  await until(() => expect(textOf("output")).toBe("10008"));
  expect(rows().length).toBeLessThan(60);
  const tree = document.querySelector("[role=tree]")!;
  tree.scrollTop = 10_000 * 24;
  act(() => void tree.dispatchEvent(new Event("scroll")));
  expect(rows().at(-1)!.textContent).toContain("ant-9999");
  for (const text of ["ANT-5000", " ant-  health ", `#${crowd[5000].id}`]) {
    search(text);
    expect(rows().map((row) => row.textContent)).toEqual([expect.stringContaining("ant-5000")]);
  }
});

const slow = definePlugin({
  name: "slow",
  description: "Takes its time.",
  systems: {
    motion: {
      dawdle: {
        description: "Waits for the clock.",
        system() {
          for (const end = performance.now() + 5; performance.now() < end;);
        },
      },
    },
  },
});

test("the wiki lists every system under its phase and plugin, numbered in step order", async () => {
  const { world } = await play(<Devtools open tab="wiki" />, [plugins, slow]);
  const listed = all("[role=tabpanel] li").map((item) => ({
    place: Number(item.getAttribute("value")),
    name: item.querySelector("code")!.textContent,
    plugin: item.parentElement!.previousElementSibling!.textContent,
    phase: item.closest("section")!.getAttribute("aria-label")!.toLowerCase(),
  }));
  expect(listed.toSorted((one, other) => one.place - other.place)).toEqual(
    world.get(SystemsTrait).entries.map(({ name, phase }, index) => ({
      place: index + 1,
      name,
      phase,
      plugin: name.split(".")[0],
    })),
  );
  expect(textOf("[aria-label=Motion]")).toContain("slow.dawdle roomWaits for the clock.");
  expect(textOf("[aria-label=Plugins]")).toMatch(/slow .*panel\.test\.tsxTakes its time\./);
});

test("the profile puts the slowest system first", async () => {
  await play(<Devtools open tab="profile" />, [plugins, slow]);
  await until(() => expect(textOf("tbody td")).toBe("slow.dawdle"));
  expect(Number(textOf("tbody td:last-child"))).toBeGreaterThanOrEqual(5);
});

test("the ability inspector gives each verdict and refusal, and looking changes nothing", async () => {
  const { world, her } = await play(<Devtools open tab="abilities" />);
  castAbility(her, "haste");
  castAbility(her, "frost-nova");
  await until(() => expect(textOf("[aria-label=Refusals] article")).toMatch(/^haste cost tick \d+.*mana/));
  const verdicts = all("summary").map((summary) => summary.textContent.split(" ", 2).join(" "));
  expect(verdicts).toEqual(expect.arrayContaining(["frost-nova cooldown", "spark ready"]));
  expect(all("details")[1].textContent).toContain("radius6");

  const before = hashWorld(world);
  for (const tab of all("[role=tab]")) act(() => tab.click());
  expect(hashWorld(world)).toBe(before);
});
