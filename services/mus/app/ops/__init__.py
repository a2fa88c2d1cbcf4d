"""Run the service: settings, set-up, logs and health."""
