#!/bin/sh
# Makes a virtual environment with pip in it, without root. Usage: make-venv.sh PYTHON FOLDER
set -eu
python=$1
venv=$2

if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    echo "cloudtable needs Python 3.11 or later. Install it (on Debian: python3), or name it: make PYTHON=python3.12" >&2
    exit 1
fi

echo "Setting up $venv. The first time takes a minute or two."
if "$python" -c 'import ensurepip' 2>/dev/null; then
    exec "$python" -m venv "$venv"
fi

# Debian leaves pip out until root installs python3-venv, but anyone may download and unpack its wheel.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch/lists/partial"
own_apt() {
    (cd "$scratch" && apt-get -qq -o Dir::State::Lists="$scratch/lists" -o Dir::Cache="$scratch" "$@")
}
if ! { own_apt update >/dev/null 2>&1 && own_apt download python3-pip-whl; }; then
    echo "This Python has no pip, and none could be fetched. Install the system package python3-venv." >&2
    exit 1
fi
dpkg-deb --extract "$scratch"/python3-pip-whl_*.deb "$scratch"
wheel=$(echo "$scratch"/usr/share/python-wheels/pip-*.whl)
"$python" -m venv --without-pip "$venv"
"$venv/bin/python" "$wheel/pip" install --quiet --no-index --ignore-installed "$wheel"
