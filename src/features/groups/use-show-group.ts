import { go } from "#src/state/address.ts";
import { usePanels } from "#src/state/panels.ts";
import { openSpace, useSpace } from "#src/state/space.ts";

/** Gives the way to show a space's members and settings. The open project stays open if it is in that space. */
export function useShowGroup(): (id: string) => void {
  const openId = useSpace().id;
  return (id) => {
    if (id !== openId) openSpace(id);
    usePanels.setState({ drawerCollapsed: false });
    go({ drawer: "/group" }, { replace: id !== openId });
  };
}
