import { render } from "preact";
import "../../src/report/html/templates/theme.css";
import "../../src/report/html/templates/report.css";
import "../../src/report/html/templates/replay.css";
import "../../src/report/html/templates/contest.css";
import "./styles/shell.css";
import "./styles/controls.css";
import "./styles/areas.css";
import "./styles/editor.css";
import "./styles/workshop.css";
import { App } from "./shell/App";
import { heedGestures } from "./shell/gestures";
import { install } from "./shell/installing";
import { followHistory } from "./shell/navigation";
import { followLink } from "./work/visit";

followLink().then(() => {
  followHistory();
  heedGestures();
  render(<App />, document.getElementById("app") ?? document.body);
  install();
});
