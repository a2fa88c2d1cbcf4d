/* Keeps a display current. ES5 and XMLHttpRequest only, for the browsers of old TVs. */
(function () {
  "use strict";

  // A stream can die without a word, so the page also asks by the clock.
  var CHECK_MS = window.EventSource ? 5000 : 1000;
  var RETRY_MS = 1000;
  var TIMEOUT_MS = 5000;

  var body = document.body;
  var stage = document.getElementById("screen");
  var page = setting("page");
  var gapMs = setting("seconds") ? 500 : 50;
  var shown, source, timer;
  var busy = false;
  var wanted = false;

  function setting(name) {
    return Number(stage.firstElementChild.getAttribute("data-" + name));
  }

  function refresh() {
    wanted = busy;
    if (busy) return;
    busy = true;
    var asked = page;
    var request = new XMLHttpRequest();
    var limit = setTimeout(function () { request.abort(); }, TIMEOUT_MS);
    request.onreadystatechange = function () {
      if (request.readyState !== 4) return;
      clearTimeout(limit);
      answered(request, asked);
      setTimeout(function () {
        busy = false;
        if (wanted) refresh();
      }, gapMs);
    };
    request.open("GET", body.getAttribute("data-address") + "part=1&page=" + page);
    request.send();
  }

  function answered(request, asked) {
    var refused = request.status === 401 || request.status === 403 || request.status === 404;
    // A Wi-Fi portal answers 200 too.
    if (!(refused || request.status === 200) || !/^\s*<div class="picture/.test(request.responseText)) {
      body.setAttribute("data-contact", "lost");
      return refreshIn(setting("refused") ? CHECK_MS : RETRY_MS);
    }
    // A refusal has none of the settings that this script starts from.
    if (!refused && setting("refused")) return location.reload();
    if (request.responseText !== shown) stage.innerHTML = shown = request.responseText;
    if (refused) return awaitAccess();
    if (page === asked) page = setting("page");
    if (!source || body.getAttribute("data-contact") === "lost") listen();
    body.setAttribute("data-contact", "live");
    refreshIn(Math.min(setting("holds") * 1000 || CHECK_MS, CHECK_MS));
  }

  function awaitAccess() {
    if (source) source.close();
    source = null;
    body.removeAttribute("data-contact");
    body.setAttribute("data-refused", "");
    refreshIn(CHECK_MS);
  }

  function refreshIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(refresh, ms);
  }

  function listen() {
    if (!window.EventSource) return;
    if (source) source.close();
    source = new EventSource(body.getAttribute("data-stream"));
    source.onmessage = refresh;
    source.onerror = function () {
      source.close();
      source = null;
      refreshIn(RETRY_MS);
    };
  }

  if (setting("refused")) return awaitAccess();
  if (setting("seconds")) {
    setInterval(function () {
      page += 1;
      refresh();
    }, setting("seconds") * 1000);
  }
  listen();
  refreshIn(CHECK_MS);
})();
