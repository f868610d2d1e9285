import { createRoot } from "react-dom/client";
import { Page } from "./page.tsx";
import { Arena } from "./scenes/arena.tsx";

createRoot(document.getElementById("root")!).render(
  <Page>
    <Arena />
  </Page>,
);
