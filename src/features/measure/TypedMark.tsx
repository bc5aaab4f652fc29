import { useState } from "react";
import { useTranslation } from "react-i18next";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { readTypedPosition } from "#core/survey/typed-position.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { type Pair, toMap } from "#src/map/frame.ts";
import { addMark } from "#src/map/marking.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { axisTitle } from "#src/ui/coordinates.ts";
import { TextField } from "#src/ui/fields.tsx";
import { Form } from "#src/ui/Form.tsx";

export function TypedMark() {
  const { t } = useTranslation();
  const { frame, ruler } = useSheet();
  const [text, setText] = useState("");
  const [error, setError] = useState<string>();

  function submit() {
    const typed = readTypedPosition(text);
    if (!typed || (typed.angular && frame.kind === "grid" && !ruler.geographic))
      return setError(t("measure.badPosition"));
    const position = { north: typed.north, east: typed.east, height: typed.height };
    const own = ruler.system;
    // Degrees that are typed over a grid are WGS 84, with the grid's kind of height.
    const system = own && typed.angular && !ruler.geographic ? { ...WGS84, unit: own.unit, height: own.height } : own;
    const place = system && frame.kind === "earth" ? createTransform(system, WGS84).point(position) : position;
    if (!place) return setError(t("inspector.outside"));
    const at: Pair = [place.east, place.north];
    addMark(() => ({ at, position, system, snappedTo: "" }));
    workspaceCamera.reveal(toMap(frame, at));
    setText("");
  }
  const axes = (["north", "east", "height"] as const).map((axis) => axisTitle(t, ruler, axis).split(",")[0]);
  return (
    <Form onSubmit={submit}>
      <TextField
        label={t("measure.typed")}
        placeholder={axes.join("  ")}
        autoComplete="off"
        enterKeyHint="enter"
        value={text}
        error={error}
        onChange={(typed) => {
          setText(typed);
          setError(undefined);
        }}
      />
    </Form>
  );
}
