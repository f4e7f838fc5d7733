"""Running a site: starting and stopping, staying current, figures and backups."""
