/* Keeps a display current. ES5 and XMLHttpRequest only, for the browsers of old TVs.
   The picture comes down a stream. While there is none, the page asks for it every second. */
(function () {
  "use strict";

  var TICK_MS = 1000;
  var SELDOM_MS = 5000;
  var TIMEOUT_MS = 5000;
  // A stream can die without a word. One that lives has a pulse every ten seconds.
  var SILENCE_MS = 15000;

  var body = document.body;
  var stage = document.getElementById("screen");
  var page = setting("page");
  var shown, source, request;
  var streaming = false;
  var heardAt = 0;
  var askedAt = Date.now();

  function setting(name) {
    return Number(stage.firstElementChild.getAttribute("data-" + name));
  }

  function address() {
    return body.getAttribute("data-address") + "part=1&page=" + page;
  }

  function since(moment) {
    return Math.abs(Date.now() - moment);
  }

  function contact(state) {
    body.setAttribute("data-contact", state);
  }

  function show(picture) {
    if (picture !== shown) stage.innerHTML = shown = picture;
    window.musCountdown();
  }

  function tick() {
    var seldom = document.hidden || setting("refused");
    if (seldom || !window.EventSource) window.musLease.release();
    var mayListen = !seldom && window.EventSource && window.musLease.hold();
    if (source && (!mayListen || since(heardAt) > SILENCE_MS)) hangUp();
    if (!streaming && since(askedAt) >= (seldom ? SELDOM_MS : TICK_MS / 2)) ask();
    if (mayListen && !source) listen();
  }

  function listen() {
    var lines = [];
    heardAt = Date.now();
    source = new EventSource(address() + "&stream=1");
    source.onerror = hangUp;
    source.addEventListener("pulse", function (event) {
      heardAt = Date.now();
      contact(event.data);
    }, false);
    source.addEventListener("page", function (event) {
      heardAt = Date.now();
      streaming = true;
      // A request may have failed since the stream's last pulse.
      if (body.getAttribute("data-contact") === "lost") contact("live");
      // Each piece is a new line, or a slice of the last picture's lines.
      lines = JSON.parse(event.data).reduce(function (made, piece) {
        return made.concat(typeof piece === "string" ? piece : lines.slice(piece[0], piece[1]));
      }, []);
      show(lines.join("\n"));
    }, false);
  }

  function hangUp() {
    if (source) source.close();
    source = null;
    streaming = false;
  }

  function ask() {
    if (request) return;
    var asked = page;
    var own = (request = new XMLHttpRequest());
    var limit = setTimeout(function () { own.abort(); }, TIMEOUT_MS);
    own.onreadystatechange = function () {
      if (own.readyState !== 4) return;
      clearTimeout(limit);
      request = null;
      if (!streaming && asked === page) answered(own.status, own.responseText);
    };
    askedAt = Date.now();
    own.open("GET", address());
    own.send();
  }

  function answered(status, picture) {
    var refused = status === 401 || status === 403 || status === 404;
    // A Wi-Fi portal answers 200 too.
    var isOurs = /^\s*<div class="picture/.test(picture);
    if (!isOurs || !(refused || status === 200)) {
      return contact(isOurs && (status === 503 || status === 429) ? "behind" : "lost");
    }
    // A refusal has none of the settings that this script starts from.
    if (!refused && setting("refused")) return location.reload();
    show(picture);
    if (refused) awaitAccess();
    else contact("live");
  }

  function awaitAccess() {
    hangUp();
    body.removeAttribute("data-contact");
    body.setAttribute("data-refused", "");
  }

  // Counted from the slide on show, since the server starts again after the last.
  function turn() {
    if (setting("refused")) return;
    page = setting("page") + 1;
    hangUp();
    tick();
  }

  if (setting("refused")) awaitAccess();
  if (setting("seconds")) setInterval(turn, setting("seconds") * 1000);
  setInterval(tick, TICK_MS);
  document.addEventListener("visibilitychange", tick, false);
  tick();
})();
