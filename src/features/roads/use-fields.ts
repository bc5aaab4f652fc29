import { useTranslation } from "react-i18next";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import { readOffset } from "#core/survey/road/cells.ts";
import { readStation, type Station } from "#core/survey/road/stations.ts";
import { noteText } from "#src/i18n/notes.ts";
import { type Forms, typeInto, useForms } from "./forms.ts";
import { type OpenRoad, spellingOf } from "./use-road.ts";

/** A field's properties, and what it reads as: NaN, or null, while it is wrong. */
interface Read<Value> {
  value: Value;
  field: {
    label: string;
    value: string;
    error: string | undefined;
    autoComplete: string;
    onChange: (text: string) => void;
  };
}

/** Reads the drawer's fields as they are typed. */
export function useFields({ info, design }: OpenRoad) {
  const { t } = useTranslation();
  const forms = useForms(info.id, design);
  const spelling = spellingOf(design);
  const type = (change: Partial<Forms>) => typeInto(info.id, change);
  const inUnit = (label: string) => `${label}, ${t(`units.symbol.${design.unit}`)}`;
  const read = <Value>(name: keyof Forms, label: string, value: Value, error?: string | false): Read<Value> => ({
    value,
    field: {
      label,
      value: forms[name],
      error: error || undefined,
      autoComplete: "off",
      onChange: (text) => type({ [name]: text }),
    },
  });
  const notNumber = (name: keyof Forms) =>
    forms[name].trim() !== "" && t("notes.road.notNumber", { text: forms[name] });

  return {
    forms,
    type,
    spelling,
    inUnit,
    read,
    length(name: keyof Forms, least = -Infinity, ifEmpty = NaN): Read<number> {
      const value = forms[name].trim() === "" ? ifEmpty : spelling.number(forms[name]);
      const isShort = !(value >= least) && least > -Infinity;
      const error = (Number.isNaN(value) && notNumber(name)) || (isShort && t("roads.atLeast", { least }));
      return read(name, inUnit(t(`roads.field.${name}`)), isShort ? NaN : value, error);
    },
    offset(name: keyof Forms): Read<number> {
      const value = readOffset(forms[name].trim() || "0", spelling.number);
      return read(name, inUnit(t(`roads.field.${name}`)), value, Number.isNaN(value) && notNumber(name));
    },
    /** Undefined while it is empty. `choices` are those of a station that occurs twice. */
    station(name: keyof Forms): Read<Station | null | undefined> & { choices: string[] } {
      const [text, label, { chainage }] = [forms[name].trim(), t(`roads.field.${name}`), design];
      const station = text === "" ? undefined : readStation(text, spelling.number, spelling.lettering);
      if (!station)
        return { ...read(name, label, station, station === null && t("notes.road.notStation", { text })), choices: [] };
      const along = orRefusal(() => chainage.along(station));
      if (!(along instanceof Refusal)) return { ...read(name, label, station), choices: [] };
      const choices = chainage.occurrences(station).map((each) => chainage.write(each, { places: 4, trimmed: true }));
      return { ...read(name, label, null, noteText(t, along)), choices };
    },
  };
}

export type Fields = ReturnType<typeof useFields>;
