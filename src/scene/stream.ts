import { type Box3, Frustum, Group, type Material, Matrix4, type Object3D, type PerspectiveCamera } from "three";
import { dispose } from "./stage.ts";

/** A node of a cloud, a tileset or a terrain. */
export interface Branch {
  box: Box3;
  /** How coarse it is, in the scene's unit. */
  error: number;
  /** Its children add to it, and do not take its place. */
  adds: boolean;
  /** What it takes of the budget. */
  weight: number;
  children: () => Branch[];
  /** Left out where it has nothing of its own. */
  load?: () => Promise<Object3D | null>;
}

export interface Tree {
  root: Branch;
  /** A branch gives way to its children once its error is this many pixels. */
  pixels: number;
  material?: Material;
}

const LOADS_AT_ONCE = 4;
const RETRY_MS = 5000;

/** Shows as much of a tree as the view needs and the budget allows, the coarsest on the screen first. */
export class Stream {
  readonly group = new Group();
  /** In the order in which they were last wanted. */
  private readonly loaded = new Map<Branch, Object3D | null>();
  private readonly loading = new Set<Branch>();
  private readonly failedAt = new Map<Branch, number>();
  private readonly known = new WeakMap<Branch, Branch[]>();
  private isClosed = false;

  constructor(
    private readonly tree: Tree,
    private readonly onChange: () => void,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  get shown(): Object3D[] {
    return this.group.children.filter(({ visible }) => visible);
  }

  /** Returns whether more is to come. */
  update(camera: PerspectiveCamera, height: number, budget: number, kept: number): boolean {
    const wanted = this.choose(camera, height, budget);
    for (const branch of wanted.keys()) this.want(branch);
    for (const object of this.group.children) object.visible = false;
    const isReady = (branch: Branch): boolean =>
      branch.load ? this.loaded.has(branch) : wanted.get(branch)!.every(isReady);
    const show = (branch: Branch): void => {
      const [children, own] = [wanted.get(branch)!, this.loaded.get(branch)];
      const staysIn = branch.adds || children.length === 0 || !children.every(isReady);
      if (own && staysIn) own.visible = true;
      if (!own || branch.adds || !staysIn) children.forEach(show);
    };
    if (wanted.size > 0) show(this.tree.root);

    let weight = [...this.loaded.keys()].reduce((sum, branch) => sum + branch.weight, 0);
    for (const [branch, object] of this.loaded) {
      if (weight <= kept || wanted.has(branch)) break;
      if (object) dispose(object, this.tree.material);
      this.loaded.delete(branch);
      weight -= branch.weight;
    }
    return this.loading.size > 0;
  }

  close(): void {
    this.isClosed = true;
    for (const object of this.loaded.values()) if (object) dispose(object, this.tree.material);
    this.tree.material?.dispose();
    this.loaded.clear();
  }

  /** Each with those of its children that are wanted. Siblings come together, or a model would have holes. */
  private choose(camera: PerspectiveCamera, height: number, budget: number): Map<Branch, Branch[]> {
    const frustum = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    const focal = (camera.projectionMatrix.elements[5] * height) / 2;
    const isSeen = ({ box }: Branch) => frustum.intersectsBox(box);
    const rated = (branch: Branch) => ({
      branch,
      pixels: (branch.error * focal) / Math.max(branch.box.distanceToPoint(camera.position), 1e-6),
    });
    const { root, pixels: most } = this.tree;
    const wanted = new Map<Branch, Branch[]>(isSeen(root) ? [[root, []]] : []);
    const waiting = [...wanted.keys()].map(rated);
    let weight = root.weight;
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { branch, pixels } = next;
      if (pixels <= most && branch.load) continue;
      if (!this.known.has(branch)) this.known.set(branch, branch.children());
      const children = this.known.get(branch)!.filter(isSeen);
      const more = children.reduce((sum, child) => sum + child.weight, 0);
      if (weight + more > budget && branch.load) continue;
      weight += more;
      wanted.set(branch, children);
      for (const child of children) wanted.set(child, []);
      waiting.push(...children.map(rated));
      waiting.sort((a, b) => a.pixels - b.pixels);
    }
    return wanted;
  }

  private want(branch: Branch): void {
    const object = this.loaded.get(branch);
    if (object !== undefined) {
      this.loaded.delete(branch);
      this.loaded.set(branch, object);
      return;
    }
    const isResting = performance.now() - (this.failedAt.get(branch) ?? -Infinity) < RETRY_MS;
    if (!branch.load || this.loading.has(branch) || this.loading.size >= LOADS_AT_ONCE || isResting) return;
    this.loading.add(branch);
    const take = (made: Object3D | null) => {
      if (this.isClosed) {
        if (made) dispose(made, this.tree.material);
        return;
      }
      this.loaded.set(branch, made);
      if (made) this.group.add(Object.assign(made, { visible: false }));
    };
    const fail = (error: unknown) => {
      if (!this.failedAt.has(branch) && !this.isClosed) this.onFailure(error);
      this.failedAt.set(branch, performance.now());
    };
    void branch
      .load()
      .then(take, fail)
      .finally(() => {
        this.loading.delete(branch);
        this.onChange();
      });
  }
}
