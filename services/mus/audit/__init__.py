"""Event encoding, the hash chain, signatures and the verifier. Pure."""
