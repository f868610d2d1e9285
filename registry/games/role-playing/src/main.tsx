import { createRoot } from "react-dom/client";
import { Page } from "./page.tsx";
import { Village } from "./scenes/village.tsx";

createRoot(document.getElementById("root")!).render(
  <Page saved>
    <Village />
  </Page>,
);
