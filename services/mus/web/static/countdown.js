/* Counts down every [data-ends-at], and shows each [data-shown-from] when its moment comes.
   Both are by the server's time, since a phone's or a TV's may be wrong.
   ES5 and XMLHttpRequest only, for the browsers of old TVs. */
(function () {
  "use strict";

  var TICK_MS = 250;
  var ASK_EVERY_MS = 60000;
  var RETRY_MS = 2000;
  // A longer gap between two ticks means that the device slept, or that its clock was set.
  var JUMP_MS = 3000;
  // An answer may be wrong by half the time that it took.
  var SLOW_MS = 2000;
  var TIMEOUT_MS = 10000;

  var offset = null;
  var askAt = 0;
  var tickedAt = Date.now();
  var request;

  function askTheTime() {
    var sentAt = Date.now();
    var own = (request = new XMLHttpRequest());
    var limit = setTimeout(function () { own.abort(); }, TIMEOUT_MS);
    own.onreadystatechange = function () {
      if (own.readyState !== 4) return;
      clearTimeout(limit);
      request = null;
      var took = Date.now() - sentAt;
      // A Wi-Fi portal answers 200 too.
      var answered = own.status === 200 && /^\d+$/.test(own.responseText);
      var prompt = answered && took >= 0 && took < SLOW_MS;
      if (prompt || (answered && offset === null)) offset = Number(own.responseText) - sentAt - took / 2;
      askAt = Date.now() + (prompt ? ASK_EVERY_MS : RETRY_MS);
    };
    own.open("GET", "/time");
    own.send();
  }

  function each(attribute, act) {
    var found = document.querySelectorAll("[" + attribute + "]");
    for (var place = 0; place < found.length; place++) {
      act(found[place], Math.ceil((found[place].getAttribute(attribute) - Date.now() - offset) / 1000));
    }
  }

  function draw(clock, seconds) {
    var left = Math.floor(seconds / 60) + ":" + ("0" + (seconds % 60)).slice(-2);
    var text = seconds > 0 ? left : clock.getAttribute("data-over");
    if (clock.textContent === text) return;
    clock.textContent = text;
    clock.setAttribute("data-state", seconds > 0 ? "running" : "over");
    clock.setAttribute("data-long", seconds >= 100 * 60);
  }

  function reveal(part, seconds) {
    part.hidden = seconds > 0;
  }

  function tick() {
    if (Math.abs(Date.now() - tickedAt) > JUMP_MS) askAt = 0;
    tickedAt = Date.now();
    if (document.hidden || !document.querySelector("[data-ends-at]")) return;
    if (!request && Date.now() >= askAt) askTheTime();
    if (offset === null) return;
    each("data-ends-at", draw);
    each("data-shown-from", reveal);
  }

  // A page that was just redrawn has the server's captions again.
  window.musCountdown = tick;
  document.addEventListener("mus:refreshed", tick, false);
  setInterval(tick, TICK_MS);
  tick();
})();
