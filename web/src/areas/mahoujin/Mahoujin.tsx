import { t } from "../../lang";
import { type Options, Tabs } from "../../ui/controls";
import { chosen } from "../../work/view";
import { Exchange } from "./Exchange";
import { Scenes } from "./Scenes";

export function Mahoujin() {
  const panes: Options = [
    ["exchange", t("One exchange", "判定")],
    ["scene", t("Scene", "シーン")],
  ];
  return (
    <>
      <Tabs name="mahoujin.pane" label={t("Show", "表示")} options={panes} />
      {chosen("mahoujin.pane") === "scene" ? <Scenes /> : <Exchange />}
    </>
  );
}
