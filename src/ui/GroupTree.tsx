import { Box, Button, Checkbox, Flex, IconButton, Text } from "@chakra-ui/react";
import { useVirtualizer } from "@tanstack/react-virtual";
import { ChevronDown, ChevronRight } from "lucide-react";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { searchKeyOf } from "#core/contract/search-key.ts";
import { type Group, isHidden, withGroupsShown } from "#core/survey/style/groups.ts";
import { useRestyle } from "#src/state/project.ts";
import { SearchInput } from "./SearchInput.tsx";

const ROW_PIXELS = 28;
const MOST_ROWS = 12;

interface Line {
  group: Group;
  depth: number;
}

/** With something sought, the groups that match and those that lead to them. */
function linesOf(groups: Group[], matches: ((group: Group) => boolean) | null, closed: string[], depth = 0): Line[] {
  return groups.flatMap((group) => {
    const inner = matches || !closed.includes(group.path) ? linesOf(group.children, matches, closed, depth + 1) : [];
    return !matches || matches(group) || inner.length > 0 ? [{ group, depth }, ...inner] : [];
  });
}

/** A layer's CAD layers or KML folders, to switch on and off. */
export function GroupTree({ layer, groups }: { layer: Layer; groups: Group[] }) {
  const { t, i18n } = useTranslation();
  const restyle = useRestyle();
  const [sought, setSought] = useState("");
  const [closed, setClosed] = useState<string[]>([]);
  const scroller = useRef<HTMLDivElement>(null);
  const key = searchKeyOf(sought.trim());
  const matches = key ? ({ name }: Group) => searchKeyOf(name).includes(key) : null;
  const lines = linesOf(groups, matches, closed);
  // oxlint-disable-next-line react/incompatible-library -- Nothing here is memoised.
  const rows = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    overscan: 6,
  });

  const { hiddenGroups = [] } = layer.style;
  const hidden = new Set(hiddenGroups);
  const show = (some: Group[], shown: boolean) => {
    const paths = some.map(({ path }) => path);
    restyle(layer, { hiddenGroups: withGroupsShown(groups, hiddenGroups, paths, shown) });
  };
  const isAllHidden = ({ path, count, children }: Group): boolean =>
    isHidden(path, hidden) ||
    (children.reduce((sum, child) => sum + child.count, 0) === count && children.every(isAllHidden));
  const stateOf = (group: Group) =>
    !isAllHidden(group) && (hiddenGroups.some((each) => each.startsWith(`${group.path}/`)) ? "indeterminate" : true);
  const found = matches ? lines.map(({ group }) => group).filter(matches) : groups;
  const nested = groups.some(({ children }) => children.length > 0);
  const quiet = { variant: "ghost", colorPalette: "gray", color: "fg.muted", size: "2xs" } as const;

  return (
    <Box role="group" aria-label={t("projectMap.groups.of", { name: layer.name })} ps="6" pe="3" py="1">
      <Flex gap="1" align="center" pb="1">
        <SearchInput size="xs" label={t("projectMap.groups.search")} value={sought} onChange={setSought} />
        <Button {...quiet} onClick={() => show(found, true)}>
          {t("projectMap.groups.all")}
        </Button>
        <Button {...quiet} onClick={() => show(found, false)}>
          {t("projectMap.groups.none")}
        </Button>
      </Flex>
      {lines.length === 0 && <Text color="fg.muted">{t("projectMap.noMatch")}</Text>}
      <Box ref={scroller} maxH={`${ROW_PIXELS * MOST_ROWS}px`} overflowY="auto">
        <Box position="relative" style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => {
            const { group, depth } = lines[index]!;
            const { path, name, count, colour = layer.style.colour, children } = group;
            const open = !closed.includes(path);
            const place = { top: start, height: ROW_PIXELS, paddingInlineStart: Math.min(depth, 8) * 14 };
            return (
              <Flex key={path} position="absolute" insetX="0" align="center" gap="1" style={place}>
                {nested && (
                  <IconButton
                    {...quiet}
                    aria-label={t("projectMap.groups.of", { name })}
                    aria-expanded={open}
                    _expanded={{ bg: "transparent" }}
                    visibility={children.length > 0 && !matches ? undefined : "hidden"}
                    onClick={() => setClosed(open ? [...closed, path] : closed.filter((each) => each !== path))}
                  >
                    {open ? <ChevronDown /> : <ChevronRight />}
                  </IconButton>
                )}
                <Checkbox.Root
                  size="sm"
                  flex="1"
                  minW="0"
                  checked={stateOf(group)}
                  onCheckedChange={({ checked }) => show([group], checked === true)}
                >
                  <Checkbox.HiddenInput />
                  <Checkbox.Control />
                  <Box w="2.5" h="1" flexShrink="0" bg="fg" style={colour === "ink" ? {} : { background: colour }} />
                  <Checkbox.Label fontWeight="normal" truncate title={path}>
                    {name}
                  </Checkbox.Label>
                </Checkbox.Root>
                <Text textStyle="caption" color="fg.muted" fontVariantNumeric="tabular-nums" pe="1">
                  {count.toLocaleString(i18n.language)}
                </Text>
              </Flex>
            );
          })}
        </Box>
      </Box>
    </Box>
  );
}
