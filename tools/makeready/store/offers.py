"""Where a session keeps the repairs that it last offered: changes/offer.json."""

from makeready.models.offers import Offer
from makeready.store.files import read_document, write_document
from makeready.store.session import Session


def record_offer(session: Session, offer: Offer) -> None:
    """Call under the session's lock, even with no repairs: older numbers must not outlive the reply that gave them."""
    write_document(session.path("changes", "offer.json"), offer)


def last_offer(session: Session) -> Offer | None:
    return read_document(session.path("changes", "offer.json"), Offer)
