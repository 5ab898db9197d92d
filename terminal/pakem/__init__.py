"""The terminal for PAKEM cards. The library never prints; expected failures are PakemError.

with pakem.connect("/dev/ttyACM0") as card:
    pakem.authenticate(card, pakem.Password.pin("123456"))
    print(pakem.read_document(card).holder().surname)
"""

from pakem.card import Card
from pakem.document import Document, read_document
from pakem.errors import PakemError
from pakem.handshake import Session, authenticate
from pakem.passwords import Password
from pakem.ports import connect
from pakem.suites import Suite

__all__ = [
    "Card",
    "Document",
    "PakemError",
    "Password",
    "Session",
    "Suite",
    "authenticate",
    "connect",
    "read_document",
]
