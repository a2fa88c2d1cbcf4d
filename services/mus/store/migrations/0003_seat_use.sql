-- When a seat's token was first presented. From then on, a retry of its claim is refused.
ALTER TABLE grants ADD COLUMN used_at timestamptz;

-- Nothing recorded whether an earlier seat's token has been read with, so each counts as used.
UPDATE grants SET used_at = now() WHERE role = 'seat';
