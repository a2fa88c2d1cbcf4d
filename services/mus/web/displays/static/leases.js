/* Shares out a browser's live streams among its displays. ES5, as screen.js is.
   Over HTTP/1.1 a browser opens six connections to a server, and each stream keeps one. */
window.musLease = (function () {
  "use strict";

  var SEATS = 3;
  var LEASE_MS = 5000;
  var me = String(Math.random());

  function isMultiplexed() {
    var loads = window.performance && performance.getEntriesByType && performance.getEntriesByType("navigation");
    return Boolean(loads && loads[0]) && /^h[23]/.test(loads[0].nextHopProtocol);
  }

  // The first key whose lease, "holder time", passes the test.
  function seatWhere(test) {
    for (var seat = 0; seat < SEATS; seat += 1) {
      var lease = (localStorage.getItem("mus-stream-" + seat) || " 0").split(" ");
      if (test(lease[0], Math.abs(Date.now() - lease[1]))) return "mus-stream-" + seat;
    }
    return null;
  }

  function isMine(holder) {
    return holder === me;
  }

  function isFree(holder, age) {
    return !(age < LEASE_MS);
  }

  // Takes or renews a lease, and says whether this page has one. If two pages take the same at
  // once, one finds it gone at its next renewal. Without storage, none can be had.
  function hold() {
    if (isMultiplexed()) return true;
    try {
      var seat = seatWhere(isMine) || seatWhere(isFree);
      if (seat) localStorage.setItem(seat, me + " " + Date.now());
      return Boolean(seat);
    } catch (noStorage) {
      return false;
    }
  }

  function release() {
    try {
      var seat = seatWhere(isMine);
      if (seat) localStorage.removeItem(seat);
    } catch (noStorage) {
      // Then none was held.
    }
  }

  window.addEventListener("pagehide", release, false);
  return { hold: hold, release: release };
})();
