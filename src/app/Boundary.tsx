import { Component, type ReactNode, Suspense } from "react";
import { i18n } from "#src/i18n/i18n.ts";
import { Failed } from "#src/ui/states.tsx";

/** Keeps a part that fails, or whose code cannot be fetched, from taking the rest of the page with it. */
export class Boundary extends Component<{ fallback?: ReactNode; children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  override render() {
    // Only a reload makes a browser fetch a failed module again.
    if (this.state.failed) return <Failed message={i18n.t("pages.failed")} onRetry={() => location.reload()} />;
    return <Suspense fallback={this.props.fallback}>{this.props.children}</Suspense>;
  }
}
