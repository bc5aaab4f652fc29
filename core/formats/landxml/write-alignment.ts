import { Refusal } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";
import { type Design, designOf, soundDesignOf } from "#core/survey/road/design.ts";
import { usualInterval } from "#core/survey/road/draw.ts";
import { elevationAt, type Vertex } from "#core/survey/road/profile.ts";
import type { Road } from "#core/survey/road/road.ts";
import { sectionAt } from "#core/survey/road/sections.ts";
import { OWN_PROPERTY } from "./read-alignment.ts";
import { attributesOf, elementXml, plain } from "./write-geometry.ts";

type Escape = (text: string) => string;

function vertexXml({ along, elevation, gradeIn, gradeOut, from, to, circle }: Vertex, start: number): string {
  const tagged = (tag: string, sizes = {}) =>
    `<${tag}${attributesOf(sizes)}>${plain(start + along)} ${plain(elevation)}</${tag}>`;
  if (from === to) return tagged("PVI");
  if (circle > 0)
    return tagged("CircCurve", { length: circle * Math.abs(Math.atan(gradeOut) - Math.atan(gradeIn)), radius: circle });
  const [lengthIn, lengthOut] = [along - from, to - along];
  return Math.abs(lengthIn - lengthOut) < 1e-7
    ? tagged("ParaCurve", { length: to - from })
    : tagged("UnsymParaCurve", { lengthIn, lengthOut });
}

/** At the usual interval and wherever a slope or a width starts to change: offsets, with true heights. */
function* crossSections(design: Design, start: number): Generator<string> {
  const { sections, profile, chainage, length } = design;
  const changes = [sections.templates, sections.superelevation, sections.widening].flat().map(({ along }) => along);
  const regular = Array.from(chainage.multiples(usualInterval(design)), ({ along }) => along);
  const stops = new Set(
    [0, ...regular, ...changes.filter((along) => along > 0 && along < length), length].map((along) =>
      Number(along.toFixed(6)),
    ),
  );
  for (const along of [...stops].sort((a, b) => a - b)) {
    const [section, elevation] = [sectionAt(sections, along), elevationAt(profile, along)];
    if (!section || elevation === null) continue;
    const corners = [
      ...section.left
        .slice(1)
        .map(({ out, rise }) => ({ out: -out, rise }))
        .reverse(),
      ...section.right,
    ];
    const list = corners.map(({ out, rise }) => `${plain(out)} ${plain(elevation + rise)}`).join(" ");
    const surface = `<CrossSectSurf name="design" state="proposed"><PntList2D>${list}</PntList2D></CrossSectSurf>`;
    yield `<CrossSect${attributesOf({ sta: start + along })}>${surface}</CrossSect>\n`;
  }
}

/** Stations are internal ones, which run on from the start as if there were no equation. */
export function* alignmentXml(name: string, road: Road, text: Escape, notes: Note[]): Generator<string> {
  const design = soundDesignOf(road);
  const { elements, chainage, length, sections } = design;
  const { stretches } = chainage;
  const start = stretches[0]!.station;
  yield `<Alignment${attributesOf({ name: text(name), length, staStart: start })}>\n<CoordGeom>\n`;
  for (const element of elements) yield `${elementXml(element, start + element.along)}\n`;
  yield "</CoordGeom>\n";
  for (const [at, { from, station }] of stretches.slice(1).entries()) {
    const staBack = stretches[at]!.station + from - stretches[at]!.from;
    yield `<StaEquation${attributesOf({ staAhead: station, staBack, staInternal: start + from })}/>\n`;
  }

  const profiles = road.profiles.flatMap((each, at) => {
    const { profile } = at === 0 ? design : designOf({ ...road, profiles: [each] });
    // Without one of its rows it would be another profile, and look sound.
    if (!profile.isWhole) throw new Refusal("road.profileInError", { name: each.name || name });
    const vertices = profile.vertices.map((vertex) => `${vertexXml(vertex, start)}\n`);
    return vertices.length < 2
      ? []
      : `<ProfAlign name="${text(each.name || name)}">\n${vertices.join("")}</ProfAlign>\n`;
  });
  if (profiles.length > 0) yield `<Profile name="${text(name)}">\n${profiles.join("")}</Profile>\n`;

  const across = sections.isWhole ? [...crossSections(design, start)] : [];
  if (!sections.isWhole) notes.push({ code: "road.sectionsLeftOut", level: "warning", params: { name } });
  if (across.length > 0) yield `<CrossSects>\n${across.join("")}</CrossSects>\n`;
  const { lettering, templates, superelevation, widening } = road;
  const value = text(JSON.stringify({ lettering, templates, superelevation, widening }));
  yield `<Feature code="cloud-survey"><Property label="${OWN_PROPERTY}" value="${value}"/></Feature>\n</Alignment>\n`;
}
