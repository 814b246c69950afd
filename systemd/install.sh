#!/bin/bash
# Installs, upgrades or removes the cloudtable service on 64-bit Pi OS. It never touches the games.
set -euo pipefail
umask 022

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
python=${PYTHON:-/usr/bin/python3}
root=""
unfinished=""

readonly RELEASES=/opt/cloudtable
readonly CONFIG=/etc/cloudtable/config.toml
readonly DATA=/var/lib/cloudtable
readonly AT_BOOT=/etc/systemd/system/multi-user.target.wants/cloudtable.service
declare -rA PLACES=(
    [cloudtable.sh]=/usr/local/bin/cloudtable
    [cloudtable.service]=/etc/systemd/system/cloudtable.service
    [cloudtable-hotspot.service]=/etc/systemd/system/cloudtable-hotspot.service
    [cloudtable.sysusers]=/etc/sysusers.d/cloudtable.conf
    [cloudtable.tmpfiles]=/etc/tmpfiles.d/cloudtable.conf
    [70-cloudtable.rules]=/etc/udev/rules.d/70-cloudtable.rules
)
readonly HOTSPOT_FILES=(
    /etc/NetworkManager/system-connections/cloudtable.nmconnection
    /etc/NetworkManager/dnsmasq-shared.d/cloudtable.conf
)

usage() {
    cat <<END
Usage: sudo $0 [--uninstall] [--root DIR]

Installs this checkout as a service, or upgrades to it.
  --uninstall  Remove the program and the hotspot. Games and settings stay.
  --root DIR   Put the files under DIR, and only print the commands that would change the system.
END
}

fail() {
    echo "$*" >&2
    exit 2
}

on_system() {
    if [[ $root ]]; then echo "Not run under --root: $*"; else "$@"; fi
}

check_machine() {
    if [[ ! $root ]]; then
        [[ $(dpkg --print-architecture) = arm64 ]] || fail "This needs 64-bit Pi OS. Elsewhere, use: make run"
    fi
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "This needs Python 3.11 or later, which Pi OS has from Bookworm on."
}

install_packages() {
    # These have no wheel for every Pi. rpi-lgpio replaces RPi.GPIO, which does not work on a Pi 5.
    local packages=(python3-venv python3-lgpio python3-rpi-lgpio python3-spidev network-manager dnsmasq-base)
    # The desktop's fuller build would be removed to make way for this one.
    command -v rpicam-vid >/dev/null || packages+=(rpicam-apps-lite)
    on_system apt-get update
    on_system env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${packages[@]}"
    if [[ $root ]] || command -v raspi-config >/dev/null; then
        on_system raspi-config nonint do_spi 0
    fi
}

# A release is built beside the one in use, so an upgrade that fails leaves the table working.
build_release() {
    mkdir -p "$root$RELEASES"
    unfinished=$(mktemp -d "$root$RELEASES/release-XXXXXX")
    chmod 755 "$unfinished"
    "$python" -m venv --system-site-packages "$unfinished"
    local pip=("$unfinished/bin/python" -I -m pip install --quiet --no-cache-dir --prefer-binary)
    "${pip[@]}" --require-hashes --requirement "$here/../requirements/run.txt"
    "${pip[@]}" --no-deps --requirement "$here/../requirements/pad.txt" # mfrc522 would bring RPi.GPIO
    "${pip[@]}" --no-deps --no-build-isolation "$here/.."
}

write_first_config() {
    [[ ! -e $root$CONFIG ]] || return 0
    # No letter that could be misread on the table card.
    local passphrase
    passphrase=$("$python" -c 'import secrets
print("-".join("".join(secrets.choice("abcdefghjkmnpqrstuvwxyz") for _ in range(4)) for _ in range(3)))')
    local template
    template=$(<"$here/config.toml")
    install -D -m 640 /dev/stdin "$root$CONFIG" <<<"${template/@PASSPHRASE@/$passphrase}"
}

switch_to_release() {
    local release=$unfinished
    sync --file-system "$release"
    ln -sfn "$(basename "$release")" "$root$RELEASES/next"
    unfinished=""
    mv -T "$root$RELEASES/next" "$root$RELEASES/current"
}

remove_old_releases() {
    local release
    for release in "$root$RELEASES"/release-*; do
        [[ $release -ef $root$RELEASES/current ]] || rm -rf "$release"
    done
}

place_files() {
    local name
    for name in "${!PLACES[@]}"; do
        install -D -m 644 "$here/$name" "$root${PLACES[$name]}"
    done
    chmod 755 "$root${PLACES[cloudtable.sh]}"
    mkdir -p "$(dirname "$root$AT_BOOT")"
    ln -sfn "${PLACES[cloudtable.service]}" "$root$AT_BOOT"
}

install_all() {
    check_machine
    install_packages
    build_release
    write_first_config
    "$unfinished/bin/python" -I -m companion config --config "$root$CONFIG" >/dev/null
    switch_to_release
    place_files
    on_system systemd-sysusers "${PLACES[cloudtable.sysusers]}"
    on_system systemd-tmpfiles --create "${PLACES[cloudtable.tmpfiles]}"
    on_system udevadm control --reload
    on_system udevadm trigger --subsystem-match=spidev --subsystem-match=gpio --subsystem-match=tty
    on_system systemctl daemon-reload
    on_system systemctl restart cloudtable.service ||
        fail "cloudtable is installed, but did not start. See why with: journalctl -u cloudtable"
    remove_old_releases
    sync --file-system "$root$RELEASES"
    echo "cloudtable is installed. Its settings are in $root$CONFIG, and its games in $root$DATA."
}

uninstall_all() {
    if [[ -e $root${PLACES[cloudtable.service]} ]]; then
        on_system systemctl stop cloudtable.service cloudtable-hotspot.service
    fi
    local had_hotspot=""
    [[ ! -e $root${HOTSPOT_FILES[0]} ]] || had_hotspot=yes
    local path
    for path in "$AT_BOOT" "${PLACES[@]}" "${HOTSPOT_FILES[@]}"; do
        rm -f "$root$path"
    done
    rm -rf "${root}${RELEASES:?}"
    on_system systemctl daemon-reload
    on_system udevadm control --reload
    echo "cloudtable is removed. Its settings stay in $root$CONFIG, and its games in $root$DATA."
    # Last, since it may end the connection that this runs over.
    [[ ! $had_hotspot ]] || on_system nmcli connection reload
}

task=install_all
while (($#)); do
    case $1 in
    --uninstall) task=uninstall_all ;;
    --root)
        [[ ${2:-} ]] || fail "--root needs a folder."
        root=$(realpath -m -- "$2")
        shift
        ;;
    -h | --help) usage && exit ;;
    *) fail "$1 is not an option."$'\n'"$(usage)" ;;
    esac
    shift
done
[[ $root || $EUID = 0 ]] || fail "Run this with sudo, or give --root."
trap '[[ ! $unfinished ]] || rm -rf "$unfinished"' EXIT
"$task"
