import { createRoot } from "react-dom/client";
import { Page } from "./page.tsx";
import { Circuit } from "./scenes/circuit.tsx";

createRoot(document.getElementById("root")!).render(
  <Page>
    <Circuit />
  </Page>,
);
