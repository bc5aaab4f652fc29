// Runs in the page, ours and the peer's alike, so that both are measured by one method.
const canvas = () => document.querySelector(".maplibregl-canvas");
const nextFrame = () => new Promise(requestAnimationFrame);

/** Reading a pixel back waits for the GPU to finish all that it was given. */
function finishDrawing() {
  const gl = canvas().getContext("webgl2");
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}

function mouse(type, clientX, clientY) {
  const buttons = type === "mousedown" || type === "mousemove" ? 1 : 0;
  canvas().dispatchEvent(new MouseEvent(type, { clientX, clientY, buttons, bubbles: true }));
}

function until(holds) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => holds() && resolve(observer.disconnect()));
    observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  });
}

window.probes = {
  /** From a click on `opener` until a map says that its points are drawn. */
  async open(opener) {
    const start = performance.now();
    opener.click();
    await until(() => Number(document.querySelector(".maplibregl-map").dataset.drawnPoints) > 0);
    finishDrawing();
    return performance.now() - start;
  },

  /** The mean time of a frame while the map is dragged. */
  async drag(frames) {
    const [x, y] = [innerWidth / 2, innerHeight / 2];
    mouse("mousedown", x, y);
    const start = performance.now();
    for (let frame = 1; frame <= frames; frame++) {
      mouse("mousemove", x + 4 * frame, y + 2 * frame);
      await nextFrame();
      finishDrawing();
    }
    const mean = (performance.now() - start) / frames;
    mouse("mouseup", x + 4 * frames, y + 2 * frames);
    return mean;
  },

  /** From a click on the map until the inspector has another point's name. */
  async pick({ x, y }) {
    const name = () => document.querySelector("aside h2")?.textContent;
    const before = name();
    const start = performance.now();
    const shown = until(() => name() !== before);
    for (const type of ["mousedown", "mouseup", "click"]) mouse(type, x, y);
    await shown;
    return performance.now() - start;
  },
};
