"""This module keeps the keys with which a phone may be the camera. Only their digests are stored."""

from typing import Literal

from companion.hosting import keys
from companion.storage.calibration import Calibration

MAX_INVITATIONS = 8  # each of the host's pages shows its own

_SETTING = "phone"

Standing = Literal["camera", "invited", "other device", "unknown"]


class PhoneKeys:
    """PhoneKeys are the open invitations, and the one that a device has taken up.

    Any thread may read them. Only the tracker's thread changes them, since they are part of the calibration.
    """

    def __init__(self, calibration: Calibration) -> None:
        self._calibration = calibration

    @property
    def has_phone(self) -> bool:
        return self._stored()[1] is not None

    @property
    def has_invitations(self) -> bool:
        return bool(self._stored()[0])

    def standing(self, key: str, device: str) -> Standing:
        """Says what a key is worth to the device that shows it. `device` is that browser's own secret."""
        invitations, phone = self._stored()
        if phone and phone["key"] == keys.digest(key):
            return "camera" if phone["device"] == keys.digest(device) else "other device"
        return "invited" if keys.digest(key) in invitations else "unknown"

    def invite(self) -> str:
        """Returns a new key. The present phone goes on until that key is used."""
        key, (invitations, phone) = keys.new_token(), self._stored()
        self._store([*invitations, keys.digest(key)][-MAX_INVITATIONS:], phone)
        return key

    def bind(self, key: str, device: str) -> None:
        """Gives an invitation to one device for good, and voids every other key."""
        self._store([], {"key": keys.digest(key), "device": keys.digest(device)})

    def withdraw(self) -> None:
        self._store([], None)

    def _stored(self) -> tuple[list[str], dict[str, str] | None]:
        stored = self._calibration.settings.get(_SETTING, {})
        return stored.get("invitations", []), stored.get("phone")

    def _store(self, invitations: list[str], phone: dict[str, str] | None) -> None:
        self._calibration.keep_setting(_SETTING, {"invitations": invitations, "phone": phone})
