// eslint-disable-next-line no-unused-vars -- the page calls it
function attachPlayer(root, { pictures, frames, fps }) {
  const [image, slider, caption] = ["img", "input", "span"].map((tag) => root.querySelector(tag));
  const [start, step, reset] = root.querySelectorAll("button");
  const last = frames.length - 1;
  let timer = null;

  function show(frame) {
    slider.value = frame;
    image.src = pictures[frames[frame][0]];
    caption.textContent = frames[frame][1];
    step.disabled = frame === last;
  }

  function pauseAt(frame) {
    clearInterval(timer);
    timer = null;
    start.textContent = "Start";
    show(frame);
  }

  function tick() {
    const next = slider.valueAsNumber + 1;
    // A notebook takes an output away without telling it.
    if (next >= last || !root.isConnected) pauseAt(Math.min(next, last));
    else show(next);
  }

  start.onclick = () => {
    if (timer !== null) return pauseAt(slider.valueAsNumber);
    if (slider.valueAsNumber === last) show(0);
    start.textContent = "Pause";
    timer = setInterval(tick, 1000 / fps);
  };
  step.onclick = () => pauseAt(Math.min(slider.valueAsNumber + 1, last));
  reset.onclick = () => pauseAt(0);
  slider.oninput = () => pauseAt(slider.valueAsNumber);
}
