import { render } from "preact";
import "../../src/report/html/templates/theme.css";
import "../../src/report/html/templates/report.css";
import "../../src/report/html/templates/replay.css";
import "../../src/report/html/templates/contest.css";
import "./styles/shell.css";
import "./styles/controls.css";
import "./styles/areas.css";
import "./styles/editor.css";
import { App } from "./shell/App";
import { followLink } from "./work/visit";

followLink().then(() => render(<App />, document.getElementById("app") ?? document.body));
