"""Passwords and decryption. pdfminer checks the password and derives the key; the ciphers run in C."""

import unicodedata
from contextlib import suppress
from hashlib import md5
from typing import Any

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.decrepit.ciphers.algorithms import ARC4
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from pdfminer import pdfdocument
from pdfminer._saslprep import saslprep
from pdfminer.arcfour import Arcfour
from pdfminer.utils import unpad_aes

from pdflayout.errors import InputError, PasswordError
from pdflayout.pdf.objects import Dictionary, as_bytes, as_dict, as_int, as_list, as_name, item_of, resolve
from pdflayout.pdf.text_strings import in_pdf_doc_encoding

_AES_BLOCK = 16
_MAX_PASSWORD_BYTES = 127
# pdfminer's RC4 is quadratic in the length of one call, so it is fed this much at a time.
_RC4_STEP = 1024


class _Md5Handler(pdfdocument.PDFStandardSecurityHandler):
    """Revisions 2 to 4, with any key length and with crypt filters left to `Decryptor`."""

    supported_revisions = (2, 3, 4)

    def init_params(self) -> None:
        super().init_params()
        self.encrypt_metadata = self.param["EncryptMetadata"]


class _ShaHandler(pdfdocument.PDFStandardSecurityHandlerV5):
    """Revisions 5 and 6, with crypt filters left to `Decryptor`."""

    def init_params(self) -> None:
        self.param |= {"CF": {}, "StmF": "Identity", "StrF": "Identity"}
        super().init_params()

    def _normalize_password(self, password: str) -> bytes:
        """Leave it as it is. Not every writer normalises, so `_spellings` tries both ways."""
        return password.encode("latin-1")[:_MAX_PASSWORD_BYTES]


class Decryptor:
    """Decrypts the strings and streams of one file."""

    def __init__(self, encryption: Dictionary, identifiers: Any, password: str | None) -> None:
        if as_name(encryption.get("Filter")) not in ("Standard", ""):
            raise InputError("the file is encrypted with a certificate or DRM, which is not supported")
        self._methods = {
            name: as_name(as_dict(entry).get("CFM")) for name, entry in as_dict(encryption.get("CF")).items()
        }
        self._for_streams = self._for_strings = "V2"
        if as_int(encryption.get("V")) >= 4:
            self._for_streams = self._methods.get(as_name(encryption.get("StmF")), "None")
            self._for_strings = self._methods.get(as_name(encryption.get("StrF")), "None")
        identifier = as_bytes(next(iter(as_list(identifiers)), b""))
        key = _find_key(encryption, identifier, password)
        if key is None and (self._for_streams, self._for_strings) != ("None", "None"):
            if password:
                raise PasswordError("the password is wrong")
            raise PasswordError("the file is encrypted and needs a password; give it with password=...")
        self._key = key or b""  # none is needed where only attachments are encrypted

    def stream(self, data: bytes, entries: Dictionary, number: int, generation: int) -> bytes:
        method = self._for_streams
        if as_name(item_of(entries.get("Filter"))) == "Crypt":
            parameters = as_dict(item_of(entries.get("DecodeParms")))
            method = self._methods.get(as_name(parameters.get("Name")), "None")
        return self._decrypt(method, data, number, generation)

    def strings(self, value: Any, number: int, generation: int) -> Any:
        """`value` with every string in it decrypted."""
        if type(value) is bytes:
            return self._decrypt(self._for_strings, value, number, generation)
        if type(value) is list:
            return [self.strings(item, number, generation) for item in value]
        if type(value) is dict:
            return {key: self.strings(item, number, generation) for key, item in value.items()}
        return value

    def _decrypt(self, method: str, data: bytes, number: int, generation: int) -> bytes:
        if method not in ("V2", "AESV2", "AESV3") or not self._key:
            return data
        if len(self._key) == 32:
            return _aes(self._key, data)
        suffix = (number & 0xFFFFFF).to_bytes(3, "little") + (generation & 0xFFFF).to_bytes(2, "little")
        if method == "V2":
            return _rc4(md5(self._key + suffix).digest()[: len(self._key) + 5], data)
        return _aes(md5(self._key.ljust(_AES_BLOCK, b"\0") + suffix + b"sAlT").digest(), data)


def _find_key(encryption: Dictionary, identifier: bytes, password: str | None) -> bytes | None:
    revision = as_int(encryption.get("R"))
    if not 2 <= revision <= 6:
        raise InputError("the file is encrypted in a way that is not supported")
    handler = _ShaHandler if revision >= 5 else _Md5Handler
    hash_length = 48 if revision >= 5 else 32  # some producers pad the hashes
    parameters = {
        "R": revision,
        "P": as_int(encryption.get("P")) & 0xFFFFFFFF,
        "EncryptMetadata": resolve(encryption.get("EncryptMetadata")) is not False,
        **{key: as_bytes(encryption.get(key))[:hash_length] for key in ("O", "U")},
        **{key: as_bytes(encryption.get(key))[:32] for key in ("OE", "UE")},
    }
    for attempt in _spellings(password or "", revision):
        for length in _key_lengths(encryption) if revision < 5 else [256]:
            try:
                return handler([identifier], parameters | {"Length": length}, attempt).key
            except Exception:  # besides its own error, pdfminer lets out those of codecs and ciphers
                continue
    return None


def _spellings(password: str, revision: int) -> list[str]:
    """The password as producers may have encoded it, and then none: a file may not need the one given.

    Each character stands for one byte.
    """
    forms = [password, *(unicodedata.normalize(form, password) for form in ("NFC", "NFKC", "NFD"))]
    encoded = [form.encode("utf-8", "replace") for form in forms]
    if revision < 5:
        encoded += [form.encode(codec, "replace") for form in forms for codec in ("latin-1", "cp1252")]
        encoded += map(in_pdf_doc_encoding, forms)
    else:
        with suppress(ValueError):
            encoded.append(saslprep(password or " ").encode("utf-8", "replace"))
    return list(dict.fromkeys(spelling.decode("latin-1") for spelling in [*encoded, b""]))


def _key_lengths(encryption: Dictionary) -> list[int]:
    """The key lengths in bits that the file may mean. Some state bytes, and some contradict themselves."""
    stated = [as_int(as_dict(entry).get("Length")) for entry in as_dict(encryption.get("CF")).values()]
    stated.append(as_int(encryption.get("Length")))
    bits = [length * 8 if length < 40 else length for length in stated]
    return list(dict.fromkeys(length for length in (*bits, 128, 40) if 40 <= length <= 128))


def _aes(key: bytes, data: bytes) -> bytes:
    if len(data) < 2 * _AES_BLOCK:
        return b""
    cipher = Cipher(algorithms.AES(key), modes.CBC(data[:_AES_BLOCK]))
    return unpad_aes(cipher.decryptor().update(data[_AES_BLOCK:]))


def _rc4(key: bytes, data: bytes) -> bytes:
    try:
        return Cipher(ARC4(key), mode=None).decryptor().update(data)
    except (ValueError, UnsupportedAlgorithm):  # an unusual key length, or an OpenSSL without RC4
        cipher = Arcfour(key)
        return b"".join(cipher.process(data[at : at + _RC4_STEP]) for at in range(0, len(data), _RC4_STEP))
