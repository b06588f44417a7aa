import type { TextFile } from "../core/protocol";
import { scenes } from "./current";
import { chosen } from "./view";

export function currentScene(): TextFile | undefined {
  return scenes.value.find((scene) => scene.name === chosen("mahoujin.scene")) ?? scenes.value[0];
}
