// Holds the server's answer to the evidence that the phone has. Pure, and needs no cryptography:
// a receipt's hash covers all before it, so the server must only sign a stream's latest one again.

import { joined } from "./evidence.js";

// The fields of `kept` that the answer changes, and the streams to ask about again.
// `asked` is `kept.latest` as it was when the question was sent.
export function compared(kept, asked, answer) {
  const next = { public_key: answer.public_key, receipts: [], statements: [], warnings: [], ...kept };
  next.latest = { ...kept.latest };
  // What another key signs is no evidence of this history, and would spoil the file.
  if (next.public_key !== answer.public_key) {
    warn(next, { kind: "key", stream: kept.scope, found: answer.public_key });
    return { next, again: [] };
  }
  compareSeeds(next, answer);
  const again = answer.streams.filter((signed) => !takes(next, asked[signed.stream], signed));
  return { next, again: again.map((signed) => signed.stream) };
}

// Whether the phone is now up to date with that stream.
function takes(next, asked, { stream, seq, receipts, statements }) {
  const latest = next.latest[stream];
  // Another tab got further meanwhile, so this answer may only seem shorter.
  if (latest?.hash !== asked?.hash) return false;
  if (latest?.hash && !receipts.some((each) => each.seq === latest.seq && each.hash === latest.hash)) {
    const receipt = next.receipts.find((each) => each.hash === latest.hash);
    warn(next, { kind: seq < latest.seq ? "shorter" : "differs", stream, receipt });
    // All that was kept stays. From here on the phone is a witness of the new history too.
    next.latest[stream] = { seq: 0 };
    return false;
  }
  const last = receipts[receipts.length - 1];
  next.latest[stream] = last ? { seq: last.seq, hash: last.hash } : { seq: 0 };
  next.receipts = joined(next.receipts, receipts);
  next.statements = joined(next.statements, statements);
  return true;
}

// A match's commitments are not compared: starting it again honestly seals another secret.
function compareSeeds(next, { commitment, revealed }) {
  const told = [...revealed, commitment?.commitment];
  for (const kept of next.commitments ?? []) {
    const found = told[kept.number - 1];
    if (found && found !== kept.commitment) warn(next, { kind: "seed", stream: kept.stream, found });
  }
  if (commitment) next.commitments = joined(next.commitments, [commitment]);
}

// Once for each contradiction, so that one which has been read does not come back.
function warn(next, warning) {
  const nameOf = ({ kind, stream, receipt, found }) => receipt?.hash ?? `${kind} ${stream} ${found}`;
  if (next.warnings.some((each) => nameOf(each) === nameOf(warning))) return;
  next.warnings = [...next.warnings, { ...warning, at: new Date().toISOString(), read: false }];
}
