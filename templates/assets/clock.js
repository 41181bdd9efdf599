// The round clock. It stores when it was started and counts nothing itself, so a reload or a sleep is harmless.
// Under `c8site serve` it shows the room's one clock instead, which only the organizer can work.
(() => {
  const MINUTE = 60000;
  const STALE = 12 * 60 * MINUTE; // nothing that old belongs to today's event
  const clock = () => document.getElementById("clock");
  const key = () => `clock:${location.pathname.replace(/[^/]*$/, "")}`;
  const round = () => `${clock().dataset.event} ${clock().dataset.round}`;
  const length = () => clock().dataset.minutes * MINUTE;
  const fresh = () => ({ round: round(), used: 0, since: null, turn: 0, touched: Date.now() });
  const used = () => state.used + (state.since ? Date.now() - state.since : 0);
  const isRunning = () => (shared ? shared.running : Boolean(state.since));
  const secondsLeft = () => (shared ? c8.secondsLeft(shared) : Math.ceil((length() - used()) / 1000));
  let state, shared, audio, awake, film, wasTicking;

  const setUsed = (time) => Object.assign(state, { used: time, since: state.since && Date.now() });
  const actions = {
    start: () => (state.since = Date.now()),
    pause: () => (setUsed(used()).since = null),
    more: () => setUsed(Math.min(used(), length()) - MINUTE),
    less: () => setUsed(Math.min(used() + MINUTE, length())),
    reset: () => (state = fresh()),
    next: () => (state.turn = Math.min(state.turn + 1, Number(clock().dataset.turns) + 1)),
    back: () => (state.turn = Math.max(state.turn - 1, 0)),
  };

  function work(action) {
    if (action === "reset" && !confirm("Set the clock back to the start of the round?")) return;
    if (shared && !["next", "back"].includes(action)) {
      const body = new URLSearchParams({ action, round: shared.round, csrf: shared.csrf });
      fetch(shared.address, { method: "POST", body }).then((answer) => answer.json()).then(({ clock }) => hear(clock), () => {});
      if (action !== "reset") return;
    }
    actions[action]();
    c8.keep(key(), Object.assign(state, { touched: Date.now() }));
  }

  function hear(news) {
    shared = news;
    document.documentElement.classList.add("shared-clock");
    draw();
  }

  function ring() {
    for (let n = 0; audio && n < 6; n++) {
      const tone = new OscillatorNode(audio, { frequency: n % 2 ? 660 : 880, type: "triangle" });
      tone.connect(audio.destination);
      tone.start(audio.currentTime + n * 0.45);
      tone.stop(audio.currentTime + n * 0.45 + 0.35);
    }
  }

  function put(selector, text, hidden = false) {
    const element = clock().querySelector(selector);
    if (element && text !== null && element.textContent !== text) element.textContent = text;
    if (element) element.hidden = hidden;
  }

  function draw() {
    if (!clock()) return;
    state ??= c8.recall(key());
    if (state?.round !== round() || !(Date.now() - state.touched < STALE + length())) state = fresh();
    const seconds = secondsLeft();
    if (wasTicking && seconds <= 0) ring();
    wasTicking = isRunning() && seconds > 0;
    clock().classList.toggle("over", seconds <= 0);
    const extra = Object.entries(shared?.later ?? {}).map(([table, later]) => `Table\u00a0${table}:\u00a0${c8.clockText(c8.secondsLeft({ ...shared, left: shared.left + later }))}`);
    put(".time", c8.clockText(seconds));
    put(".controls", null, Boolean(shared && !shared.csrf));
    put(".extra", extra.join(" · "), !extra.length);
    put(".muted", null, audio?.state === "running" || !wasTicking); // a page may make sound only after a tap
    put("[data-clock=toggle]", isRunning() ? "Pause" : "Start");
    put("output", state.turn > clock().dataset.turns ? "Stop" : `Turn ${state.turn}`);
  }

  // Safari grants this only inside a tap; other browsers grant it at once, and take it back when the page is hidden.
  async function stayAwake() {
    if (!navigator.wakeLock) return (film ??= invisibleFilm()).play().catch(() => {});
    if (!awake || awake.released) awake = await navigator.wakeLock.request().catch(() => null);
  }

  // The room's address is plain HTTP, which gets no wake lock. A browser also stays awake for a film that fills the screen.
  function invisibleFilm() {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
    const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, ariaHidden: "true" });
    const paint = () => canvas.getContext("2d").clearRect(0, 0, 2, 2);
    paint();
    setInterval(paint, 1000);
    video.srcObject = canvas.captureStream();
    video.style.cssText = "position:fixed;inset:0;width:100%;height:100%;opacity:.01;pointer-events:none";
    return document.body.appendChild(video);
  }

  document.addEventListener("click", ({ target }) => {
    (audio ??= new AudioContext()).resume();
    stayAwake();
    const action = target.dataset.clock;
    if (action) work(action === "toggle" ? (isRunning() ? "pause" : "start") : action);
    draw();
  });
  document.addEventListener("visibilitychange", stayAwake);
  document.addEventListener("c8:state", ({ detail }) => detail.clock && hear(detail.clock));
  addEventListener("storage", () => (state = null)); // another window of this browser worked the same clock
  c8.onContent(draw);
  setInterval(draw, 250);
  stayAwake();
})();
