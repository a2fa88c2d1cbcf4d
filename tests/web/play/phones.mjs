// Phones for test_outbox_model.py: the pad's own outbox.js and foresight.js, without a page.
// Each line in is an order for one phone, and each line out is that phone's state after it.
// No timer fires and no request is answered except by order, so a seed always plays out the same.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setImmediate as settle } from "node:timers/promises";
import { SourceTextModule, SyntheticModule, createContext } from "node:vm";

const SCRIPTS = process.argv[2];
const phones = new Map();
let now = 0;

// A page that has just loaded. Only the storage is left of the one before.
async function load(view, storage) {
  const phone = { view, storage, request: null };
  const context = createContext({
    EventTarget,
    URLSearchParams,
    CustomEvent: class extends Event {
      constructor(name, { detail }) {
        super(name);
        this.detail = detail;
      }
    },
    Date: { now: () => now },
    localStorage: { getItem: (name) => storage.get(name) ?? null, setItem: (name, text) => storage.set(name, text) },
    document: new EventTarget(),
    addEventListener() {},
    setTimeout() {},
  });
  const post = (address, body, key) =>
    new Promise((answer, fail) => (phone.request = { address, body: String(body), key, answer, fail }));
  const script = (name) => new SourceTextModule(readFileSync(`${SCRIPTS}/${name}`, "utf8"), { context });
  const modules = {
    "../live.js": new SyntheticModule(["post"], () => modules["../live.js"].setExport("post", post), { context }),
    "./outbox.js": script("outbox.js"),
    "./foresight.js": script("foresight.js"),
  };
  await modules["./foresight.js"].link((name) => modules[name]);
  await modules["./foresight.js"].evaluate();
  Object.assign(phone, modules["./outbox.js"].namespace, modules["./foresight.js"].namespace);
  phone.watch(() => phone.view);
  phone.send();
  return phone;
}

const ORDERS = {
  show: (phone, { view }) => (phone.view = view),
  tap: (phone, { tap }) => phone.make(tap),
  wake: (phone) => void phone.send(),
  choose: (phone, { key, choice }) => phone.resolve(phone.kept().find((tap) => tap.key === key), choice, phone.view),
  reply(phone, { reply }) {
    const { answer, fail } = phone.request;
    phone.request = null;
    if (reply) answer(reply);
    else fail(new Error("no contact"));
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const order = JSON.parse(line);
  now = order.now;
  if (order.do === "load") phones.set(order.phone, await load(order.view, phones.get(order.phone)?.storage ?? new Map()));
  else ORDERS[order.do](phones.get(order.phone), order);
  await settle();
  const { request, kept, foresee } = phones.get(order.phone);
  console.log(JSON.stringify({ request, kept: kept(), picture: foresee() }));
}
