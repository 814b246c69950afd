#!/bin/sh
# The `cloudtable` command, on the service's own data and configuration.
export CLOUDTABLE_DATA="${CLOUDTABLE_DATA:-/var/lib/cloudtable}"
export CLOUDTABLE_CONFIG="${CLOUDTABLE_CONFIG:-/etc/cloudtable/config.toml}"
# When the watchdog ends a stuck server, faulthandler logs where each thread stood.
exec /opt/cloudtable/current/bin/python -I -u -X faulthandler -m companion "$@"
