import type { Map as MapLibreMap } from "maplibre-gl";
import { createStore } from "zustand";
import type { Bounds } from "#core/survey/features.ts";
import { mercatorOf } from "#core/survey/shapes/screen.ts";
import { roomFor } from "./fit-room.ts";
import { EARTH, type Pair, pixelSize } from "./frame.ts";

export interface Viewpoint {
  /** Longitude and latitude on the map's plane. */
  centre: Pair;
  zoom: number;
  bearing: number;
}

export interface View extends Viewpoint {
  /** Around the whole canvas, the part under drawers included. */
  bounds: Bounds;
}

/** Pixels from the canvas's top left corner. */
export interface PixelBox {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

interface CameraState {
  /** Follows every frame. */
  live: View | null;
  /** Follows a few times a second, for work that is too heavy for every frame. */
  settled: View | null;
  pointer: Pair | null;
}

const SETTLE_MS = 200;
const FIT_MARGIN = 56;
const CLEARANCE = 16;
const PRESSES = ["pointerdown", "keydown"];
/** A lone point is shown with about 60 m around it. */
const FIT_MAX_ZOOM = 20;

function pixelsAcross([west, south, east, north]: Bounds, zoom: number): [width: number, height: number] {
  const [degrees] = pixelSize(EARTH, zoom, 0);
  return [(east - west) / degrees, (mercatorOf(north) - mercatorOf(south)) / degrees];
}

/** What features may ask of a map. A request made before the map has loaded waits for it. */
export class Camera {
  readonly state = createStore<CameraState>(() => ({ live: null, settled: null, pointer: null }));
  /** The part of the canvas that no drawer covers. */
  private stage: HTMLElement | null = null;
  private map: MapLibreMap | null = null;
  private waiting: ((map: MapLibreMap) => void) | null = null;
  private settledAt = 0;
  /** The last fit, for as long as nothing else has moved the map. */
  private fitted: { bounds: Bounds; maxZoom: number; centred: boolean } | null = null;
  /** No key or pointer has been pressed since that fit. */
  private untouched = false;

  readonly setStage = (stage: HTMLElement) => {
    this.stage = stage;
    // The grid's values stand along the stage's edges.
    const observer = new ResizeObserver(() => this.state.setState(({ live }) => ({ live: live && { ...live } })));
    observer.observe(stage);
    const touch = () => (this.untouched = false);
    for (const type of PRESSES) window.addEventListener(type, touch, true);
    return () => {
      for (const type of PRESSES) window.removeEventListener(type, touch, true);
      observer.disconnect();
      this.stage = null;
    };
  };

  /** For a legend, whose classes and ramps arrive after their layer. Once the user is at work, the map holds still. */
  readonly keepClearOf = (cover: HTMLElement | null) => {
    if (!cover) return;
    const observer = new ResizeObserver(() => this.untouched && this.fitAgain());
    observer.observe(cover);
    return () => observer.disconnect();
  };

  attach(map: MapLibreMap | null): void {
    this.map = map;
    if (!map) return this.state.setState({ live: null, settled: null, pointer: null });
    map.on("movestart", () => (this.fitted = null));
    this.waiting?.(map);
    this.waiting = null;
    this.follow(true);
  }

  follow(stopped: boolean): void {
    if (!this.map) return;
    const [[west, south], [east, north]] = this.map.getBounds().toArray();
    const live: View = {
      centre: this.map.getCenter().toArray(),
      zoom: this.map.getZoom(),
      bearing: this.map.getBearing(),
      bounds: [west, south, east, north],
    };
    if (!stopped && performance.now() - this.settledAt < SETTLE_MS) return this.state.setState({ live });
    this.settledAt = performance.now();
    this.state.setState({ live, settled: live });
  }

  visibleBox(): PixelBox {
    const canvas = this.map?.getContainer().getBoundingClientRect() ?? new DOMRect();
    const { left, top, right, bottom } = this.stage?.getBoundingClientRect() ?? canvas;
    return { left: left - canvas.left, top: top - canvas.top, right: right - canvas.left, bottom: bottom - canvas.top };
  }

  /** Clear of what floats over the map, unless it must be `centred`, as for a plan whose frame follows the view. */
  fit(bounds: Bounds, maxZoom = FIT_MAX_ZOOM, { centred = false } = {}): void {
    this.whenReady((map) => {
      const { clientWidth, clientHeight } = map.getContainer();
      const { left, top, right, bottom } = this.visibleBox();
      const margin = Math.min(FIT_MARGIN, (right - left) / 6, (bottom - top) / 6);
      // Grid values lie along the left, and the tools along the top.
      const within = {
        left: left + margin * 1.6,
        top: top + margin * 1.4,
        right: right - margin,
        bottom: bottom - margin,
      };
      const room = roomFor(pixelsAcross(bounds, maxZoom), within, centred ? [] : this.covers(map));
      const padding = { ...room, right: clientWidth - room.right, bottom: clientHeight - room.bottom };
      // A glide across a continent shows nothing and takes seconds.
      const near =
        map.getZoom() > 10 && map.getBounds().contains([(bounds[0] + bounds[2]) / 2, (bounds[1] + bounds[3]) / 2]);
      map.fitBounds(bounds, { padding, maxZoom, linear: true, duration: near ? 300 : 0 });
      [this.fitted, this.untouched] = [{ bounds, maxZoom, centred }, true];
    });
  }

  /** For when a panel has changed the visible part. A view that the user has chosen stays. */
  fitAgain(options?: { centred: boolean }): void {
    if (this.fitted) this.fit(this.fitted.bounds, this.fitted.maxZoom, options ?? this.fitted);
  }

  /** Pans, by as little as brings a position well into the visible part. */
  reveal(position: Pair): void {
    const [x, y] = this.project(position);
    const { left, top, right, bottom } = this.visibleBox();
    if (x > left && x < right && y > top && y < bottom) return;
    const beyond = (at: number, from: number, to: number) => {
      const margin = (to - from) / 4;
      return at - Math.max(from + margin, Math.min(to - margin, at));
    };
    const by: Pair = [beyond(x, left, right), beyond(y, top, bottom)];
    this.map?.panBy(by, { duration: Math.hypot(...by) < 2000 ? 250 : 0 });
  }

  /** Centres a position, coming closer if the map is far out. */
  show([longitude, latitude]: Pair, leastZoom = this.map?.getZoom() ?? 0): void {
    this.fit([longitude, latitude, longitude, latitude], Math.max(FIT_MAX_ZOOM, leastZoom));
  }

  jumpTo({ centre, zoom, bearing }: Viewpoint): void {
    this.whenReady((map) => map.jumpTo({ center: centre, zoom, bearing }));
  }

  zoomBy(levels: number): void {
    this.map?.easeTo({ zoom: this.map.getZoom() + levels, around: this.middle(), duration: 200 });
  }

  faceNorth(): void {
    this.map?.resetNorth({ duration: 200 });
  }

  /** Of the visible part. The canvas's own may lie under a drawer, at a latitude with another scale. */
  middle(): Pair {
    const { left, top, right, bottom } = this.visibleBox();
    return this.unproject([(left + right) / 2, (top + bottom) / 2]);
  }

  /** The middle, once the map is close enough for that to name a place. */
  placeInView(): Pair | null {
    if (!this.map || this.map.getZoom() < 4) return null;
    const [longitude, latitude] = this.middle();
    return [longitude - 360 * Math.round(longitude / 360), latitude];
  }

  project(position: Pair): [x: number, y: number] {
    const pixel = this.map?.project(position);
    return [pixel?.x ?? NaN, pixel?.y ?? NaN];
  }

  unproject(pixel: [x: number, y: number]): Pair {
    return this.map?.unproject(pixel).toArray() ?? [0, 0];
  }

  /** The least bounds that hold a box of pixels, however the map is turned. */
  boundsOf({ left, top, right, bottom }: PixelBox): Bounds {
    const corners = [left, right].flatMap((x) => [top, bottom].map((y) => this.unproject([x, y])));
    const [easts, norths] = [corners.map(([east]) => east), corners.map(([, north]) => north)];
    return [Math.min(...easts), Math.min(...norths), Math.max(...easts), Math.max(...norths)];
  }

  /** The tools, the legend and whatever else floats over the stage, with some room around each. */
  private covers(map: MapLibreMap): PixelBox[] {
    const { x, y } = map.getContainer().getBoundingClientRect();
    return Array.from(this.stage?.querySelectorAll("[data-floating]") ?? [], (element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      return {
        left: left - x - CLEARANCE,
        top: top - y - CLEARANCE,
        right: right - x + CLEARANCE,
        bottom: bottom - y + CLEARANCE,
      };
    });
  }

  private whenReady(move: (map: MapLibreMap) => void): void {
    if (this.map) move(this.map);
    else this.waiting = move;
  }
}

/** The one map that fills the window. */
export const workspaceCamera = new Camera();
