#!/bin/sh
# Checks that every locked dependency has a wheel for 64-bit Pi OS. Usage: check-wheels.sh PYTHON VERSION...
set -eu
python=$1
shift
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# pip would choose the lock's lines for this machine, whatever it is told to download for.
for_a_pi='import sys
from packaging.requirements import Requirement
pi = {"platform_machine": "aarch64", "sys_platform": "linux", "python_full_version": sys.argv[1] + ".0"}
for line in sys.stdin.read().replace("\\\n", "").splitlines():
    if line[0].isalpha():
        pin, _, hashes = line.partition(" --hash")
        if not (marker := Requirement(pin).marker) or marker.evaluate(pi):
            print(pin.partition(";")[0], "--hash" + hashes)'

# Bookworm has glibc 2.36, and pip wants each older one named.
platforms=$(seq -f '--platform=manylinux_2_%g_aarch64' 17 36)
for version; do
    "$python" -c "$for_a_pi" "$version" <requirements/run.txt >"$scratch/required"
    # shellcheck disable=SC2086 # one word for each platform
    "$python" -m pip download --quiet --disable-pip-version-check --only-binary=:all: --python-version="$version" \
        --platform=manylinux2014_aarch64 $platforms --dest="$scratch/$version" --requirement="$scratch/required"
    (cd "$scratch" && printf '%s\n' "$version"/*.whl)
done
