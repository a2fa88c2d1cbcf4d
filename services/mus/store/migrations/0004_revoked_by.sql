-- Who revoked a grant, as `granted_by` says who made it. Null for one revoked before this was kept.
ALTER TABLE grants ADD COLUMN revoked_by text;
