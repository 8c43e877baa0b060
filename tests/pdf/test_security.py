import inspect
from hashlib import md5
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from pdfminer.arcfour import Arcfour
from pdfminer.pdfdocument import PDFStandardSecurityHandler, PDFStandardSecurityHandlerV5

from decoding import pages_of
from minipdf import document, stream, text
from pdflayout.decode import Decoder
from pdflayout.errors import InputError, PasswordError

PADDING = PDFStandardSecurityHandler.PASSWORD_PADDING
IDENTIFIER = b"0123456789abcdef"


def rc4_rounds(key, data, revision):
    for step in range(20 if revision > 2 else 1):
        data = Arcfour(bytes(byte ^ step for byte in key)).encrypt(data)
    return data


def encrypted(revision=3, bits=128, user=b"user", method="V2", extra=""):
    """A file that says `secret`, with the title `hush`. The owner's password is `owner`."""
    size, rounds = bits // 8, 50 if revision > 2 else 0
    owner_key = md5((b"owner" + PADDING)[:32]).digest()
    for _ in range(rounds):
        owner_key = md5(owner_key).digest()
    owner = rc4_rounds(owner_key[:size], (user + PADDING)[:32], revision)
    key = md5((user + PADDING)[:32] + owner + (-4).to_bytes(4, "little", signed=True) + IDENTIFIER).digest()[
        :size
    ]
    for _ in range(rounds):
        key = md5(key).digest()[:size]
    check = rc4_rounds(key, md5(PADDING + IDENTIFIER).digest() if rounds else PADDING, revision).ljust(
        32, b"\0"
    )

    def hide(data, number):
        seed = key + number.to_bytes(5, "little")
        if method != "AESV2":
            return data if method == "None" else Arcfour(md5(seed).digest()[: size + 5]).encrypt(data)
        cipher = Cipher(algorithms.AES(md5(seed + b"sAlT").digest()), modes.CBC(IDENTIFIER)).encryptor()
        spare = 16 - len(data) % 16
        return IDENTIFIER + cipher.update(data + bytes([spare]) * spare)

    filters = f"/V 4 /CF << /C << /CFM /{method} /Length {size} >> >> /StmF /C /StrF /C"
    version = filters if revision == 4 else f"/V {revision - 1} /Length {bits}"
    hashes = f"/O <{owner.hex()}> /U <{check.hex()}>"
    objects = {
        4: f"<< /Filter /Standard /R {revision} /P -4 {hashes} {version} {extra} >>",
        5: f"<< /Title <{hide(b'hush', 5).hex()}> >>",
        6: stream(hide(text(50, 50, "secret").encode(), 6)),
    }
    trailer = f"/Encrypt 4 0 R /Info 5 0 R /ID [<{IDENTIFIER.hex()}> <00>]"
    return document([""], page_entries="/Contents 6 0 R", objects=objects, trailer=trailer)


@pytest.mark.parametrize("password", ["user", "owner"])
@pytest.mark.parametrize(
    ("revision", "bits", "method"),
    [(2, 40, "V2"), (3, 128, "V2"), (3, 48, "V2"), (4, 40, "V2"), (4, 128, "AESV2")],
)
def test_either_password_opens_each_cipher(revision, bits, method, password):
    data = encrypted(revision, bits, method=method)
    assert (pages_of(data, password), Decoder(data, password).metadata) == (["secret"], {"Title": "hush"})


@pytest.mark.parametrize("password", [None, "not needed"])
def test_aes_256_that_needs_no_password(password):
    data = Path(__file__).with_name("aes256.pdf").read_bytes()
    assert pages_of(data, password) == ["Anyone may read this notice"]


def test_streams_and_strings_may_have_different_filters():
    assert pages_of(encrypted(4, method="AESV2", extra="/StrF /Identity"), "user") == ["secret"]


def test_a_file_with_only_its_attachments_encrypted_needs_no_password():
    assert pages_of(encrypted(4, method="None", extra="/StmF /Identity /StrF /Identity")) == ["secret"]


@pytest.mark.parametrize(("password", "codec"), [("pässe", "latin-1"), ("пароль", "utf-8")])
def test_passwords_beyond_ascii(password, codec):
    assert pages_of(encrypted(user=password.encode(codec)), password) == ["secret"]


@pytest.mark.parametrize(
    ("password", "message"), [(None, "needs a password"), ("no", "wrong"), ("密\udc80", "wrong")]
)
def test_missing_and_wrong_passwords(password, message):
    with pytest.raises(PasswordError, match=message):
        Decoder(encrypted(), password)


def test_a_stale_index_is_repaired_under_encryption():
    assert pages_of(encrypted().replace(b"\n1 0 obj", b"\n% shifted\n1 0 obj"), "user") == ["secret"]


def test_what_no_password_can_open_says_so():
    data = encrypted()
    with pytest.raises(InputError, match="too damaged to decrypt"):
        Decoder(data[: data.index(b"xref")], "user")
    with pytest.raises(InputError, match="certificate"):
        Decoder(encrypted(extra="/Filter /Adobe.PubSec"))


def test_pdfminer_still_has_the_internals_that_our_handlers_override():
    advice = "pdfminer.six has changed what pdf/security.py subclasses"
    old, new = PDFStandardSecurityHandler, PDFStandardSecurityHandlerV5
    assert list(inspect.signature(old).parameters)[:3] == ["docid", "param", "password"], advice
    assert "self.supported_revisions" in inspect.getsource(old.init), advice
    assert "self.init_params()" in inspect.getsource(old.init), advice
    assert "encrypt_metadata" in inspect.getsource(old.compute_encryption_key), advice
    assert "self._normalize_password(" in inspect.getsource(new.authenticate), advice
