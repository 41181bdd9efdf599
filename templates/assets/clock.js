// The round clock. It stores the moment at which time ends and counts nothing itself, so a reload or a sleep is harmless.
(() => {
  const MINUTE = 60000;
  const clock = () => document.getElementById("clock");
  const key = () => `clock:${location.pathname.replace(/[^/]*$/, "")}:${clock().dataset.round}`;
  const fresh = () => ({ left: clock().dataset.minutes * MINUTE, ends: null, turn: 0, rung: false });
  const left = () => (state.ends ? state.ends - Date.now() : state.left);
  let state, stateKey, audio;

  const actions = {
    toggle: () => Object.assign(state, { left: left(), ends: state.ends ? null : Date.now() + left() }),
    more: () => adjust(MINUTE),
    less: () => adjust(-MINUTE),
    reset: () => (state = fresh()),
    next: () => (state.turn = Math.min(state.turn + 1, Number(clock().dataset.turns) + 1)),
    back: () => (state.turn = Math.max(state.turn - 1, 0)),
  };

  function adjust(by) {
    state.left = Math.max(0, Math.max(0, left()) + by);
    state.ends &&= Date.now() + state.left;
    if (state.left) state.rung = false;
  }

  function ring() {
    for (let n = 0; audio && n < 6; n++) {
      const tone = new OscillatorNode(audio, { frequency: n % 2 ? 660 : 880, type: "triangle" });
      tone.connect(audio.destination);
      tone.start(audio.currentTime + n * 0.45);
      tone.stop(audio.currentTime + n * 0.45 + 0.35);
    }
  }

  function put(selector, text) {
    const element = clock().querySelector(selector);
    if (element && element.textContent !== text) element.textContent = text;
  }

  function draw() {
    if (!clock()) return;
    if (stateKey !== key()) state = c8.recall((stateKey = key())) ?? fresh();
    const seconds = Math.max(0, Math.ceil(left() / 1000));
    if (!seconds && !state.rung) {
      state.rung = true;
      c8.keep(stateKey, state);
      ring();
    }
    clock().classList.toggle("over", !seconds);
    // A browser lets a page make sound only after a click, which a reloaded one has not had.
    clock().querySelector(".muted").hidden = Boolean(audio) || !state.ends || !seconds;
    put(".time", seconds ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : "Time");
    put("[data-clock=toggle]", state.ends ? "Pause" : "Start");
    put("output", state.turn > clock().dataset.turns ? "Stop" : `Turn ${state.turn}`);
  }

  document.addEventListener("click", ({ target }) => {
    audio ??= new AudioContext();
    if (target.dataset.clock) {
      actions[target.dataset.clock]();
      c8.keep(stateKey, state);
    }
    draw();
  });
  addEventListener("storage", () => (stateKey = null)); // another window of this browser worked the same clock
  c8.onContent(draw);
  setInterval(draw, 250);
})();
