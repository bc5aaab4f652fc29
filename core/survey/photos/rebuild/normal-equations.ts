/** A sum of unknowns, each with its factor. */
export interface Combination {
  columns: ArrayLike<number>;
  factors: ArrayLike<number>;
}

const startOf = (row: number) => (row * (row + 1)) / 2;

/** Dense, and solved by Cholesky's method. Only the lower triangle is kept, row by row. */
export class NormalEquations {
  readonly matrix: Float64Array;
  readonly right: Float64Array;

  constructor(readonly size: number) {
    this.matrix = new Float64Array(startOf(size));
    this.right = new Float64Array(size);
  }

  /** Until it is solved: an unknown's standard deviation with all the others held. */
  heldSigmaOf(column: number): number {
    return this.matrix[startOf(column) + column]! ** -0.5;
  }

  /** Observes that a combination of the steps should come to `miss`. A negative weight takes that away again. */
  observe({ columns, factors }: Combination, miss: number, weight: number): void {
    const { matrix, right } = this;
    for (let a = 0; a < columns.length; a++) {
      const [row, weighted] = [columns[a]!, weight * factors[a]!];
      const start = startOf(row);
      right[row]! += weighted * miss;
      for (let b = 0; b < columns.length; b++)
        if (columns[b]! <= row) matrix[start + columns[b]!]! += weighted * factors[b]!;
    }
  }

  /** Replaces the matrix with its factor, and gives the steps. Null if it is not positive definite. */
  solve(): Float64Array | null {
    const { matrix, size } = this;
    for (let row = 0; row < size; row++) {
      const own = startOf(row);
      // Photos far apart share no points, and a row's leading zeros stay zeros.
      let first = 0;
      while (first < row && matrix[own + first] === 0) first++;
      for (let column = first; column <= row; column++) {
        const other = startOf(column);
        let sum = matrix[own + column]!;
        for (let at = first; at < column; at++) sum -= matrix[own + at]! * matrix[other + at]!;
        if (column === row && !(sum > 0)) return null;
        matrix[own + column] = column === row ? Math.sqrt(sum) : sum / matrix[other + column]!;
      }
    }
    const steps = this.#forward(this.right.slice());
    for (let row = size - 1; row >= 0; row--) {
      const own = startOf(row);
      const step = (steps[row]! /= matrix[own + row]!);
      for (let at = 0; at < row; at++) steps[at]! -= matrix[own + at]! * step;
    }
    return steps;
  }

  /** Of some combinations of the unknowns, once solved. */
  covarianceOf(combinations: Combination[]): number[][] {
    const halves = combinations.map(({ columns, factors }) => {
      const dense = new Float64Array(this.size);
      for (let at = 0; at < columns.length; at++) dense[columns[at]!]! += factors[at]!;
      return this.#forward(dense);
    });
    return halves.map((a) => halves.map((b) => a.reduce((sum, value, at) => sum + value * b[at]!, 0)));
  }

  #forward(values: Float64Array): Float64Array {
    const [{ matrix, size }, first] = [this, Math.max(values.findIndex(Boolean), 0)];
    for (let row = first; row < size; row++) {
      const own = startOf(row);
      let sum = values[row]!;
      for (let at = first; at < row; at++) sum -= matrix[own + at]! * values[at]!;
      values[row] = sum / matrix[own + row]!;
    }
    return values;
  }
}
