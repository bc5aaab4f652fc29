import { type Stroke, type SymbolName, SYMBOLS } from "#core/survey/symbols.ts";

export function SymbolIcon({ name, colour }: { name: SymbolName | null; colour: string }) {
  const strokes: Stroke[] = name ? SYMBOLS[name] : [];
  return (
    <svg aria-hidden width="18" height="18" viewBox="-1.15 -1.15 2.3 2.3" style={{ flexShrink: 0 }}>
      <g transform="scale(1 -1)" stroke={colour} strokeWidth="0.15" strokeLinejoin="round">
        {strokes.map((stroke, i) => {
          const fill = stroke.filled ? colour : "none";
          return "path" in stroke ? (
            <polyline key={i} points={stroke.path.join(" ")} fill={fill} />
          ) : (
            <circle key={i} cx={stroke.centre[0]} cy={stroke.centre[1]} r={stroke.radius} fill={fill} />
          );
        })}
      </g>
    </svg>
  );
}
