"""Names the files and folders that a data folder holds."""

JOURNAL_FILE = "journal.sqlite3"
HOST_KEY_FILE = "host.key"
LOCK_FILE = "server.lock"
CONFIG_FILE = "config.toml"
OUTSIDE_CONFIG_FILE = "outside-config.toml"
"""This is a backup's name for the configuration that `--config` gave, such as the appliance's in /etc."""
CERTIFICATE_FILE, HTTPS_PORT_FILE = "https.pem", "https.port"
"""These belong to the machine, so no backup holds them and a restore leaves them alone."""
EDITIONS, EVIDENCE = "editions", "evidence"
DRAFT = "draft"
"""This holds a box that is still being added. No backup holds it, and a restore leaves it alone."""

SINGLE_FILES = (HOST_KEY_FILE, CONFIG_FILE, OUTSIDE_CONFIG_FILE)
FOLDERS = (EDITIONS, EVIDENCE)
COUNT_SUFFIX = ".count"
_JOURNALS_OWN = (f"journal{COUNT_SUFFIX}", *(f"{JOURNAL_FILE}-{it}" for it in ("wal", "shm", "journal")))
STATE = (JOURNAL_FILE, *_JOURNALS_OWN, *SINGLE_FILES, *FOLDERS)
"""These are all that a restore replaces."""
