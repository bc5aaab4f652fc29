// The package offers its source as its types, and that does not pass our stricter checks.
import type Delaunator from "delaunator";

export default class Constrainautor {
  constructor(triangulation: Delaunator<unknown>);
  constrainOne(from: number, to: number): number;
}
